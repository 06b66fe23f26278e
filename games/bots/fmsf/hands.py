"""What cards are worth in the hand, in points."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from games.bots.fmsf.memory import Cards
from games.rules.fmsf.cards import BLOCKS, GRAPPLE, PRESSES, WILD

_JOBS = {
    **{card: lines[0] for card, lines in BLOCKS.items()},
    **dict.fromkeys(PRESSES, "press"),
    WILD: WILD,
    GRAPPLE: GRAPPLE,
}
_SPECIAL_WORTH = {"press": 0.30, WILD: 0.24, GRAPPLE: 0.20}
FIRST_BLOCK = 0.10
SECOND_BLOCK = 0.03
"""On the same line."""
PLAIN_CARD = 0.07
"""On average."""


def worth_of_card(card: str) -> float:
    return _SPECIAL_WORTH.get(_JOBS[card], PLAIN_CARD)


def mean_worth(cards: Counter[str]) -> float:
    return sum(worth_of_card(card) * count for card, count in cards.items()) / (cards.total() or 1)


@lru_cache(maxsize=4096)
def ranked(hand: Cards) -> tuple[tuple[float, str], ...]:
    """Each card with what it adds to the others, the most useless first."""
    covered, worths = set(), []
    for card in hand:
        job = _JOBS[card]
        worths.append(
            (_SPECIAL_WORTH.get(job, SECOND_BLOCK if job in covered else FIRST_BLOCK), card)
        )
        covered.add(job)
    return tuple(sorted(worths))


def worth_of_hand(hand: Cards) -> float:
    return sum(worth for worth, _ in ranked(hand))


def without(hand: Cards, cards: Iterable[str]) -> Cards:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
