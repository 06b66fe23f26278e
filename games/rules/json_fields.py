"""Read typed fields from untrusted JSON. Errors name the field, and never repeat its value."""

import sys
from collections.abc import Container

from games.rules.protocol import Json, Malformed


def int_field(data: Json, field: str, allowed: range) -> int:
    value = data.get(field)
    # Not isinstance: to Python, true is a 1.
    if type(value) is not int or value not in allowed:
        raise Malformed(f'"{field}" has to be a whole number from {allowed[0]} to {allowed[-1]}.')
    return value


def choice_field(data: Json, field: str, known: Container[str], what: str) -> str:
    value = data.get(field)
    if not isinstance(value, str) or value not in known:
        raise Malformed(f'"{field}" has to be {what}.')
    return sys.intern(value)


def card_list(value: object, field: str, known: Container[str]) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise Malformed(f'"{field}" has to be a list of cards.')
    for card in value:
        if not isinstance(card, str) or card not in known:
            raise Malformed(f'"{field}" holds something that is not a card of this game.')
    return tuple(map(sys.intern, value))
