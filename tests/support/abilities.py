"""Every ability that the vocabulary allows."""

from contextlib import suppress
from functools import cache
from itertools import product

from binder.abilities.parser import InvalidAbility, parse_ability
from binder.abilities.vocabulary import EFFECTS, LIMITS, LINES, NUMBERS, PRIZES


@cache
def accepted():
    """Found by trying every combination, so that it holds whatever the admin would take."""
    parts = {
        "number": [None, *NUMBERS],
        "prize": [None, *PRIZES],
        "line": [None, *LINES],
        "losing": [None, True],
        "limit": [None, *LIMITS],
    }
    found = []
    for effect in EFFECTS:
        for trigger, *values in product(EFFECTS[effect].triggers, *parts.values()):
            details = {part: value for part, value in zip(parts, values, strict=True) if value}
            with suppress(InvalidAbility):
                parse_ability(data := {"trigger": trigger, "effect": effect, **details})
                found.append(data)
    return found
