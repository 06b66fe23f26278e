"""The hard bot's evaluation. It knows more kinds of card, and values the chance to win."""

from functools import cache
from math import sqrt, tanh

from games.bots.fencing.evaluation import (
    FEW_WEAPONS_COST,
    FRESH_CARD_VALUE,
    TOUCH_VALUE,
    YELLOW_CARD_COST,
    Evaluator,
)
from games.bots.fencing.simulation import UNSEEN
from games.rules.fencing.cards.card import Card
from games.rules.fencing.director import Ruling
from games.rules.fencing.state import HAND_SIZE, Fencer, State, opponent

_WIN_VALUE = 40.0
"""Chosen so that a touch is worth about TOUCH_VALUE at the start of a bout."""
_STEEPNESS = 0.75
"""Fitted so that a lead holds about as often as in a run of coin tosses."""
_CARDS_PER_TOUCH = 5
_NEXT_TURN_VALUE = 3.0
_DEFENCE_VALUE = 7.0
_UNPARRIABLE_BONUS = 2.0
_OPPONENT_CARD_WEIGHT = 0.7
"""A card that the opponent lays may have been one of several, so it counts for less."""
_RELIC_VALUES = {
    "spare-touch": 9,
    "extra-touch": 9,
    "larger-hand": 6,
    "smaller-hand": 6,
    "priority": 1,
}
_DEFAULT_RELIC_VALUE = 2.5


class FineEvaluator(Evaluator):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._values = {name: self.role(card)[1] for name, card in state.cards.items()}
        self._hand = cache(self.hand)
        self._relics = {name: _relic_value(card) for name, card in state.cards.items()}

    def role(self, card: Card) -> tuple[str, float]:
        role, value = super().role(card)
        does = {effect.do for effect in card.effects}
        if "penalise" in does and {"attack", "card"} & set(card.on):
            return "defence", _DEFENCE_VALUE  # A fencer who is penalised does not score.
        if role == "cancelling" and "opening-attack" in card.on:
            return "defence", _DEFENCE_VALUE - 1
        if "annul" in does:
            return "annulling", _DEFENCE_VALUE
        if card.type == "relic":
            return "relic", max(value, _relic_value(card) - _NEXT_TURN_VALUE)
        if role == "other" and card.opens and "go-again" in does:
            return "free", FRESH_CARD_VALUE
        return role, value + _UNPARRIABLE_BONUS * (card.attack and card.proof == "parry")

    def position(self, ruling: Ruling) -> float:
        after = ruling.state
        if after.ending:
            return _WIN_VALUE if self.me in after.ending.winners else -_WIN_VALUE
        you, they = after.fencers[self.me], after.fencers[opponent(self.me)]
        lead = you.score - they.score
        deck = min(len(each.deck) - max(0, HAND_SIZE - len(each.hand)) for each in (you, they))
        if deck <= 0:
            return _WIN_VALUE * ((lead > 0) - (lead < 0))
        max_touches_left = 2 * after.touches_to_win - you.score - they.score - 1
        touches_left = min(max_touches_left, 0.5 + deck / _CARDS_PER_TOUCH)
        return _WIN_VALUE * tanh(
            _STEEPNESS * (lead + self._edge(ruling) / TOUCH_VALUE) / sqrt(touches_left)
        )

    def _edge(self, ruling: Ruling) -> float:
        """Value the bot's advantage in everything but the score."""
        after, me, rival = ruling.state, self.me, opponent(self.me)
        spent = sum(
            self._values[laid.id] - FRESH_CARD_VALUE for laid in after.pile if laid.seat == rival
        )
        return (
            self._table_value(after.fencers[me])
            - self._table_value(after.fencers[rival])
            + self._hand(after.fencers[me].hand)
            + _OPPONENT_CARD_WEIGHT * spent
            + _NEXT_TURN_VALUE * (ruling.next_turn == me)
            + ruling.extra_cards[me]
            - ruling.extra_cards[rival]
            + self._blocked_by_director * after.director.count(UNSEEN) / 2
        )

    def _table_value(self, fencer: Fencer) -> float:
        return (
            sum(self._relics[relic] for relic in fencer.relics)
            - YELLOW_CARD_COST * min(fencer.penalties, 1)
            - FEW_WEAPONS_COST.get(len(fencer.working), 0)
        )


def _relic_value(card: Card) -> float:
    parts = [*(rule.rule for rule in card.rules), *(effect.do for effect in card.effects)]
    return max((_RELIC_VALUES.get(part, _DEFAULT_RELIC_VALUE) for part in parts), default=0)
