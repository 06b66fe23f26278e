"""The value of cards in the hand, in points."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from games.rules.card_tuples import Cards
from games.rules.fmsf.cards import BLOCKS, GRAPPLE, PRESSES, WILD

_ROLES = {
    **{card: lines[0] for card, lines in BLOCKS.items()},
    **dict.fromkeys(PRESSES, "press"),
    WILD: WILD,
    GRAPPLE: GRAPPLE,
}
_SPECIAL_VALUES = {"press": 0.30, WILD: 0.24, GRAPPLE: 0.20}
FIRST_BLOCK_VALUE = 0.10
_SECOND_BLOCK_VALUE = 0.03
"""For a line that the hand can already block."""
_PLAIN_CARD_VALUE = 0.07
"""The average for a Strike/Block card."""


def card_value(card: str) -> float:
    return _SPECIAL_VALUES.get(_ROLES[card], _PLAIN_CARD_VALUE)


def mean_card_value(cards: Counter[str]) -> float:
    return sum(card_value(card) * count for card, count in cards.items()) / (cards.total() or 1)


@lru_cache(maxsize=4096)
def rank_cards(hand: Cards) -> tuple[tuple[float, str], ...]:
    """Pair each card with the value that it adds to the others, lowest first."""
    covered, values = set(), []
    for card in hand:
        role = _ROLES[card]
        block_value = _SECOND_BLOCK_VALUE if role in covered else FIRST_BLOCK_VALUE
        values.append((_SPECIAL_VALUES.get(role, block_value), card))
        covered.add(role)
    return tuple(sorted(values))


def hand_value(hand: Cards) -> float:
    return sum(value for value, _ in rank_cards(hand))


def without_all(hand: Cards, cards: Iterable[str]) -> Cards:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
