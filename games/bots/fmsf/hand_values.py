"""What cards are worth in the hand, in points."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from games.bots.fmsf.memory import Cards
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
"""On the same line."""
_PLAIN_CARD_VALUE = 0.07
"""On average."""


def card_value(card: str) -> float:
    return _SPECIAL_VALUES.get(_ROLES[card], _PLAIN_CARD_VALUE)


def mean_card_value(cards: Counter[str]) -> float:
    return sum(card_value(card) * count for card, count in cards.items()) / (cards.total() or 1)


@lru_cache(maxsize=4096)
def rank_cards(hand: Cards) -> tuple[tuple[float, str], ...]:
    """Each card with what it adds to the others, the most useless first."""
    covered, worths = set(), []
    for card in hand:
        job = _ROLES[card]
        worths.append(
            (
                _SPECIAL_VALUES.get(
                    job, _SECOND_BLOCK_VALUE if job in covered else FIRST_BLOCK_VALUE
                ),
                card,
            )
        )
        covered.add(job)
    return tuple(sorted(worths))


def hand_value(hand: Cards) -> float:
    return sum(worth for worth, _ in rank_cards(hand))


def without_all(hand: Cards, cards: Iterable[str]) -> Cards:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
