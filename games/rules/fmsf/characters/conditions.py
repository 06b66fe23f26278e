"""The small print that narrows an ability."""

from binder.abilities.parser import Ability


def holds(ability: Ability, seat: int, line: str, scores: tuple[int, ...]) -> bool:
    is_losing = scores[seat] < max(scores)
    return ability.line in ("", line) and (is_losing or not ability.losing)
