"""The sentence that describes an ability on its card."""

from binder.abilities.parser import Ability, parse_ability
from binder.abilities.vocabulary import EFFECTS, LIMITS, LINES, PRIZES, TRIGGERS


def describe_ability(data: object) -> str:
    """Return the card's text, or "" for no ability. Raises InvalidAbility."""
    ability = parse_ability(data)
    if ability is None:
        return ""
    sentence = f"{_trigger_text(ability)}, {_effect_text(ability)}."
    return f"{sentence} {LIMITS[ability.limit].text}" if ability.limit else sentence


def _trigger_text(ability: Ability) -> str:
    trigger = TRIGGERS[ability.trigger]
    when = trigger.text_on_line.format(line=LINES[ability.line]) if ability.line else trigger.text
    return f"{when} while losing" if ability.losing else when


def _effect_text(ability: Ability) -> str:
    is_choice = TRIGGERS[ability.trigger].is_choice
    what = EFFECTS[ability.effect].text.format(
        cards="a card" if ability.number == 1 else f"up to {ability.number} cards",
        prize=PRIZES.get(ability.prize),
        rival="a rival" if is_choice else "your rival",
    )
    return f"you may {what}" if is_choice else what
