"""Estimate which answers the opponent holds, from what they have laid and when they passed."""

from collections import Counter
from math import exp

from games.bots.fencing.simulation import BASE_CARDS, read_faces
from games.rules.fencing.cards.card import Card
from games.rules.fencing.state import HAND_SIZE
from games.rules.protocol import Json

ExpectedCopies = dict[str, float]
"""How many copies of each card to expect in a hand."""

_USUAL_SHARES = {
    "parry": 0.24,
    "riposte": 0.09,
    "miss": 0.08,
    "disengage": 0.04,
    "counter-riposte": 0.03,
    "remise": 0.03,
}
"""Each card's share of a typical deck. A card stands for all that do much the same."""
_PRIOR_WEIGHT = 25
"""How many cards have to be seen before they count for as much as the usual shares."""
_MAX_KINDS = 8
_HOARD_FACTOR = 1.3
"""Answers are kept while other cards go, so a hand holds more than its share of them."""
_BLUFF_WEIGHT = 0.1


class OpponentModel:
    def __init__(self, view: Json, rival: int) -> None:
        self.cards = {card: BASE_CARDS[card] for card in _USUAL_SHARES}
        self.cards |= read_faces(view.get("past_faces", {}) | view["faces"])
        history = view.get("history") or view["recent"]
        self._shares = self._shares_of_deck([move for move in history if move["seat"] == rival])
        self.held: ExpectedCopies = {
            card: share * HAND_SIZE for card, share in self._shares.items()
        }
        self._to_draw = 0

        facing = None
        for move in history:
            if move["do"] != "pass" and "on" not in move:  # A new turn.
                self._draw()
            if move["seat"] == rival:
                self._watch(move, facing)
            facing = self.cards[move["card"]] if "card" in move else None
        if not view["pile"]:
            self._draw()

    def _shares_of_deck(self, moves: list[Json]) -> dict[str, float]:
        laid = Counter(move["card"] for move in moves if "card" in move)
        total = _PRIOR_WEIGHT + laid.total() + sum(move.get("count", 0) for move in moves)
        shares = {
            card: (_PRIOR_WEIGHT * _USUAL_SHARES.get(card, 0) + laid[card]) / total
            for card in [*_USUAL_SHARES, *laid]
            if self.cards[card].on
        }
        return dict(sorted(shares.items(), key=lambda each: -each[1])[:_MAX_KINDS])

    def _watch(self, move: Json, facing: Card | None) -> None:
        self._to_draw += move.get("count", "card" in move)
        if move.get("card") in self.held:
            self.held[move["card"]] = expected_after_one(self.held[move["card"]])
        elif move["do"] == "pass" and facing and facing.attack:
            for name in self.held:
                card = self.cards[name]
                if card.cancels and "attack" in card.on and facing.proof not in card.kinds:
                    self.held[name] *= _BLUFF_WEIGHT

    def _draw(self) -> None:
        for card, share in self._shares.items():
            most = share * HAND_SIZE * _HOARD_FACTOR
            self.held[card] = min(self.held[card] + share * self._to_draw, most)
        self._to_draw = 0


def chance_of_any(expected: float) -> float:
    return 1 - exp(-expected)


def expected_after_one(expected: float) -> float:
    """Return how many more copies to expect once one has turned up."""
    return expected / chance_of_any(expected) - 1 if expected > 1e-6 else 0
