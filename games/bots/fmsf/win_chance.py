"""Estimate a seat's chance to win the game, between fights.

An "edge" is how much more some cards are worth than as many fresh ones, in points.
"""

from itertools import accumulate
from math import exp, sqrt

from games.bots.fmsf.hand_values import hand_value, mean_card_value, rank_cards
from games.bots.fmsf.memory import Memory
from games.rules.card_tuples import Cards
from games.rules.protocol import Json

Scores = tuple[int, ...]

_CARDS_PER_FIGHT = 4.5
_DISCARDS_PER_SEAT = 1.5
_STEEPNESS = 1.5
"""Fitted so that a lead holds about as often as in a run of coin tosses."""
_LEAD_VALUE = 0.03
"""The value of the first strike of a fight, in points."""


class WinChances:
    def __init__(self, view: Json, memory: Memory) -> None:
        self.me, self.scores = memory.me, tuple(view["scores"])
        self.seats, self._to_win = len(self.scores), view["points_to_win"]
        self._fresh_card = mean_card_value(memory.unseen)
        self._cache: dict[tuple[Scores, int], tuple[float, float]] = {}
        self._discards: dict[tuple[int, Cards, int], tuple[int, float]] = {}

    def after_point(self, scorer: int, hand: Cards, rival_edge: float, deck: int) -> float:
        """Return the chance after a point. `deck` is its size after the hands are filled."""
        scores = _plus_one(self.scores, scorer)
        if scorer == self.me:
            edge = self.edge(hand_value(hand), len(hand))
            return self.chance(scores, deck, edge - rival_edge + _LEAD_VALUE)
        if (scorer, hand, deck) not in self._discards:
            self._discards[scorer, hand, deck] = self.best_discard(scores, hand, deck)
        count, edge = self._discards[scorer, hand, deck]
        return self.chance(scores, deck - count, edge - rival_edge - _LEAD_VALUE)

    def after_grapple(self, edge: float, deck: int, *, is_mine: bool) -> float:
        return self.chance(self.scores, deck - 1, edge + (_LEAD_VALUE if is_mine else -_LEAD_VALUE))

    def best_discard(self, scores: Scores, hand: Cards, deck: int) -> tuple[int, float]:
        """Return how many of the worst cards to discard, and the edge of the rest.

        Discards also run the deck down, which suits a seat that is ahead.
        """
        gains = (self._fresh_card - value for value, _ in rank_cards(hand))
        edges = accumulate(gains, initial=self.edge(hand_value(hand), len(hand)))
        return max(enumerate(edges), key=lambda each: self.chance(scores, deck - each[0], each[1]))

    def edge(self, value: float, cards: int) -> float:
        return value - cards * self._fresh_card

    def chance(self, scores: Scores, deck: int, edge: float) -> float:
        """Return the chance to win, where `edge` is how much the hands favour this seat."""
        if (scores, deck) not in self._cache:
            self._cache[scores, deck] = (
                self._chance_from_scores(scores, deck),
                self._stake(scores, deck),
            )
        from_scores, stake = self._cache[scores, deck]
        return from_scores + stake * edge

    def _stake(self, scores: Scores, deck: int) -> float:
        """Return how much the next point changes the chance to win."""
        if deck < 0 or self._to_win in scores:
            return 0
        deck -= self._cards_per_point()
        after = [
            self._chance_from_scores(_plus_one(scores, seat), deck) for seat in range(self.seats)
        ]
        mine = after.pop(self.me)
        return mine - sum(after) / len(after)

    def _chance_from_scores(self, scores: Scores, deck: int) -> float:
        second, best = sorted(scores)[-2:]
        if deck < 0 or best == self._to_win:
            return (scores[self.me] == best) / scores.count(best)
        by_deck = (1 + deck / self._cards_per_point()) * 2 / self.seats
        by_points = 2 * self._to_win - best - second - 1
        steepness = _STEEPNESS / sqrt(min(by_deck, by_points))
        odds = [exp(steepness * (score - best)) for score in scores]
        return odds[self.me] / sum(odds)

    def _cards_per_point(self) -> int:
        return round(_CARDS_PER_FIGHT + _DISCARDS_PER_SEAT * (self.seats - 1))


def _plus_one(scores: Scores, seat: int) -> Scores:
    return (*scores[:seat], scores[seat] + 1, *scores[seat + 1 :])
