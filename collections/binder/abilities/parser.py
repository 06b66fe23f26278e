"""Validate an ability's JSON, so that it is safe to play."""

from collections.abc import Collection
from typing import Any, NamedTuple

from binder.abilities.vocabulary import EFFECTS, LIMITS, LINES, NUMBERS, PRIZES, TRIGGERS


class InvalidAbility(ValueError):
    """An ability is malformed. The message is for whoever is entering the card."""


class Ability(NamedTuple):
    trigger: str
    effect: str
    number: int = 0
    prize: str = ""
    line: str = ""
    """If set, the ability works only for a strike on this line."""
    losing: bool = False
    """If true, the ability works only while a rival has more points."""
    limit: str = ""


def parse_ability(data: object) -> Ability | None:
    """Return the ability, or None for {}, which means none. Raises InvalidAbility."""
    if not isinstance(data, dict):
        raise InvalidAbility("An ability has to be a JSON object.")
    if not data:
        return None
    if not set(data) <= set(Ability._fields):
        raise InvalidAbility(f"An ability has only these parts: {', '.join(Ability._fields)}.")
    if "trigger" not in data or "effect" not in data:
        raise InvalidAbility("An ability needs both a trigger (when) and an effect (what happens).")
    _check_part(data, "trigger", TRIGGERS)
    _check_part(data, "effect", EFFECTS)
    _check_part(data, "number", NUMBERS)
    _check_part(data, "prize", PRIZES)
    _check_part(data, "line", LINES)
    _check_part(data, "losing", (True, False))
    _check_part(data, "limit", LIMITS)
    ability = Ability(**data)
    _check_combination(ability)
    return ability


def _check_part(data: dict[str, Any], part: str, known: Collection[object]) -> None:
    # Compare types too, since True == 1.
    if part in data and not any(type(data[part]) is type(k) and data[part] == k for k in known):
        choices = ", ".join(str(choice).lower() for choice in known)
        raise InvalidAbility(f'An ability\'s "{part}" has to be one of: {choices}.')


def _check_combination(ability: Ability) -> None:
    trigger, effect = TRIGGERS[ability.trigger], EFFECTS[ability.effect]
    if ability.trigger not in effect.triggers:
        fitting = " or ".join(f"“{TRIGGERS[name].text}”" for name in effect.triggers)
        raise InvalidAbility(f"“{effect.label}” does not go with “{trigger.text}”. Try {fitting}.")
    for part in ("number", "prize"):
        if bool(getattr(ability, part)) != (effect.takes == part):
            needs = "needs a" if effect.takes == part else "takes no"
            raise InvalidAbility(f"“{effect.label}” {needs} {part}.")
    if ability.line and not trigger.text_on_line:
        raise InvalidAbility(f"“{trigger.text}” cannot be narrowed to one line.")
    if trigger.is_choice and not ability.limit:
        raise InvalidAbility(
            "The player chooses when to use this ability, so it needs a limit on how often. "
            "Without one, a turn might never end."
        )
