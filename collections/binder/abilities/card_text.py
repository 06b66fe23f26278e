"""What is printed on the card."""

from binder.abilities.parser import Ability, read
from binder.abilities.vocabulary import EFFECTS, LIMITS, LINES, PRIZES, TRIGGERS


def wording(data: object) -> str:
    """Empty for a card with no ability. Raises BadAbility."""
    ability = read(data)
    if ability is None:
        return ""
    sentence = f"{_when(ability)}, {_what(ability)}."
    return f"{sentence} {LIMITS[ability.limit].words}" if ability.limit else sentence


def _when(ability: Ability) -> str:
    trigger = TRIGGERS[ability.trigger]
    when = trigger.words_on_line.format(line=LINES[ability.line]) if ability.line else trigger.words
    return f"{when} while losing" if ability.losing else when


def _what(ability: Ability) -> str:
    is_choice = TRIGGERS[ability.trigger].is_choice
    what = EFFECTS[ability.effect].words.format(
        cards="a card" if ability.number == 1 else f"up to {ability.number} cards",
        prize=PRIZES.get(ability.prize),
        rival="a rival" if is_choice else "your rival",
    )
    return f"you may {what}" if is_choice else what
