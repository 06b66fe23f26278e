"""The value of cards, discards and positions to a seat, in tenths of a touch."""

from functools import cache
from math import sqrt, tanh
from random import Random

from games.bots.fencing.simulation import UNSEEN
from games.rules.card_tuples import Cards, without
from games.rules.fencing import turns
from games.rules.fencing.cards.card import Card
from games.rules.fencing.director import Ruling
from games.rules.fencing.moves import Discard
from games.rules.fencing.rules_in_force import RulesInForce, condition_holds
from games.rules.fencing.state import HAND_SIZE, Fencer, State, opponent
from games.rules.protocol import Json

TOUCH_VALUE = 10.0
_BOUT_VALUE = 60.0
FRESH_CARD_VALUE = 3.0
"""An unseen card off the draw pile. Cards worth less are better played than kept."""
_NEXT_TURN_VALUE = 4.0
RELIC_VALUE = 4.0
YELLOW_CARD_COST = 2.5
FEW_WEAPONS_COST = {1: 5.0, 2: 1.5}
_SAME_ROLE_DISCOUNT = 0.7
"""A hand needs a spread of cards, so each further card in the same role is scaled by this."""

_NOISE = 0.05
"""Enough randomness to choose between equal moves, so that a player cannot predict the bot."""
_COMMON_TARGETS = {"card", "attack", "opening-attack", "lunge", "parry", "basic-move"}

# For FineEvaluator.
_WIN_VALUE = 40.0
"""Chosen so that a touch is worth about TOUCH_VALUE at the start of a bout."""
_STEEPNESS = 0.75
"""Fitted so that a lead holds about as often as in a run of coin tosses."""
_CARDS_PER_TOUCH = 5
_TEMPO_VALUE = 3.0
"""The next turn, to the hard bot."""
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


def best_move(options: list[tuple[float, Json]], rng: Random) -> Json:
    return dict(max(options, key=lambda option: option[0] + _NOISE * rng.random())[1])


class Evaluator:
    """Values the positions that could follow this one, for the seat that has to move."""

    def __init__(self, state: State) -> None:
        self.state, self.me = state, state.to_act
        rules = RulesInForce(state, self.me)
        self._roles: dict[str, tuple[str, float]] = {}
        self._blocked_by_director = 0.0
        for card in state.fencers[self.me].hand:
            role, value = self.role(state.cards[card])
            if not condition_holds(state.cards[card].only, state, self.me):
                value /= 2
            if source := _blocked_by(state.cards[card], rules):
                self._blocked_by_director += value * (source in state.director)
                value = 0
            self._roles[card] = role, value

    def role(self, card: Card) -> tuple[str, float]:
        """Return a card's role in the hand, and its value as the first card in that role."""
        has_common_target = not _COMMON_TARGETS.isdisjoint(card.on)
        if card.opens and card.attack:
            return "opening", 4.0
        if card.cancels and not card.own and {"attack", "card"} & set(card.on):
            return "defence", 7.0 if card.counts_as == "parry" else 7.5
        if card.cancels:
            return "cancelling", 4.0 if has_common_target else 1.8
        if card.attack:
            return "answering", 4.0 if has_common_target else 1.8
        return "other", 1.3

    def position(self, ruling: Ruling) -> float:
        after, me, rival = ruling.state, self.me, opponent(self.me)
        if after.ending:
            return _BOUT_VALUE if me in after.ending.winners else -_BOUT_VALUE
        you, they = after.fencers[me], after.fencers[rival]
        return (
            _fencer_value(you)
            - _fencer_value(they)
            + self.hand(you.hand)
            + _NEXT_TURN_VALUE * (ruling.next_turn == me)
            + FRESH_CARD_VALUE
            / 3
            * (ruling.extra_cards[me] - ruling.extra_cards[rival] - len(they.hand))
            + self._blocked_by_director * after.director.count(UNSEEN) / 2
            + self._at_time(after)
        )

    def hand(self, cards: Cards) -> float:
        """Return how much more these cards are worth than as many fresh ones."""
        total, weights = 0.0, dict[str, float]()
        for role, value in sorted((self._roles[card] for card in cards if card), reverse=True):
            weight = weights.get(role, 1.0)
            total += value * weight - FRESH_CARD_VALUE
            weights[role] = weight * _SAME_ROLE_DISCOUNT
        return total

    def _at_time(self, after: State) -> float:
        """Value drawing the last card. That ends the bout, which suits only the seat that leads."""
        you, they = after.fencers[self.me], after.fencers[opponent(self.me)]
        if len(you.deck) > RulesInForce(after, self.me).hand_size - len(you.hand):
            return 0
        return _BOUT_VALUE / 2 * ((you.score > they.score) - (you.score < they.score))


def _fencer_value(fencer: Fencer) -> float:
    return (
        TOUCH_VALUE * fencer.score
        + RELIC_VALUE * len(fencer.relics)
        - YELLOW_CARD_COST * min(fencer.penalties, 1)
        - FEW_WEAPONS_COST.get(len(fencer.working), 0)
    )


def _blocked_by(card: Card, rules: RulesInForce) -> str:
    """Return the Director card, Relic or weapon that makes this card useless now, or ""."""
    kinds = card.kinds_as_opener if card.opens else card.kinds_as_answer
    return (
        rules.source("barred", kinds)
        or rules.source("offence", kinds)
        or (rules.not_given_by(kinds) if card.attack else "")
        or ("" if card.cancels or card.attack else rules.source("unheard", kinds))
    )


def discard_options(evaluator: Evaluator) -> list[tuple[float, Json]]:
    """Value one discard of each size. Each adds the card that is missed least."""
    hand = evaluator.state.fencers[evaluator.me].hand
    gone: Cards = ()
    options = [_discard_option(evaluator, gone)]
    while hand and len(gone) < turns.MAX_DISCARDS:
        worst = max((evaluator.hand(without(hand, card)), card) for card in set(hand))[1]
        hand, gone = without(hand, worst), (*gone, worst)
        options.append(_discard_option(evaluator, gone))
    return options


def _discard_option(evaluator: Evaluator, cards: Cards) -> tuple[float, Json]:
    move = Discard(evaluator.me, cards)
    ruling = turns.discard(evaluator.state.copy(), move)
    # Doing nothing is allowed, but four such turns end the bout, and it is no fun to play against.
    return evaluator.position(ruling) - RELIC_VALUE * (not cards), move.record()


class FineEvaluator(Evaluator):
    """The hard bot's evaluator. It knows more kinds of card, and values the chance to win."""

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
            return "relic", max(value, _relic_value(card) - _TEMPO_VALUE)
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
            + _TEMPO_VALUE * (ruling.next_turn == me)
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
