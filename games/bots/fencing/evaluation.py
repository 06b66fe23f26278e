"""What cards and positions are worth to a seat, in tenths of a touch."""

from random import Random

from games.bots.fencing.simulation import UNSEEN
from games.rules.fencing import turns
from games.rules.fencing.cards.card import Card
from games.rules.fencing.director import Ruling
from games.rules.fencing.moves import Discard
from games.rules.fencing.rules_in_force import RulesInForce, condition_holds
from games.rules.fencing.state import Cards, Fencer, State, opponent, without
from games.rules.protocol import Json

TOUCH_VALUE = 10.0
_BOUT_VALUE = 60.0
FRESH_CARD_VALUE = 3.0
"""An unseen card off the draw pile. Cards worth less are better spent than kept."""
_NEXT_TURN_VALUE = 4.0
RELIC_VALUE = 4.0
YELLOW_CARD_COST = 2.5
FEW_WEAPONS_COST = {1: 5.0, 2: 1.5}
_SAME_ROLE_DISCOUNT = 0.7
"""A hand needs a spread of cards, so each further one for the same job counts for this much."""

_NOISE = 0.05
"""Enough chance to choose between equal moves, so that a player cannot read the bot."""
_COMMON_TARGETS = {"card", "attack", "opening-attack", "lunge", "parry", "basic-move"}


def best_move(options: list[tuple[float, Json]], rng: Random) -> Json:
    return dict(max(options, key=lambda option: option[0] + _NOISE * rng.random())[1])


class Evaluator:
    """Positions that could follow this one, as the seat that has to move sees them."""

    def __init__(self, state: State) -> None:
        self.state, self.me = state, state.to_act
        rules = RulesInForce(state, self.me)
        self._jobs: dict[str, tuple[str, float]] = {}
        self._grievance = 0.0
        for card in state.fencers[self.me].hand:
            job, worth = self.job(state.cards[card])
            if not condition_holds(state.cards[card].only, state, self.me):
                worth /= 2
            if source := _blocked_by(state.cards[card], rules):
                self._grievance += worth * (source in state.director)
                worth = 0
            self._jobs[card] = job, worth

    def job(self, card: Card) -> tuple[str, float]:
        """What a card in hand is for, and what the best card for that is worth."""
        is_handy = not _COMMON_TARGETS.isdisjoint(card.on)
        if card.opens and card.attack:
            return "opening", 4.0
        if card.cancels and not card.own and {"attack", "card"} & set(card.on):
            return "defence", 7.0 if card.counts_as == "parry" else 7.5
        if card.cancels:
            return "cancelling", 4.0 if is_handy else 1.8
        if card.attack:
            return "answering", 4.0 if is_handy else 1.8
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
            + self._grievance * after.director.count(UNSEEN) / 2
            + self._at_time(after)
        )

    def hand(self, cards: Cards) -> float:
        """How much better these are than as many fresh cards."""
        total, weights = 0.0, dict[str, float]()
        for job, worth in sorted((self._jobs[card] for card in cards if card), reverse=True):
            weight = weights.get(job, 1.0)
            total += worth * weight - FRESH_CARD_VALUE
            weights[job] = weight * _SAME_ROLE_DISCOUNT
        return total

    def _at_time(self, after: State) -> float:
        """Drawing the last card ends the bout, which suits only the seat that leads."""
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
    """The Director card, Relic or weapon that makes this card useless for now."""
    kinds = card.kinds_as_opener if card.opens else card.kinds_as_answer
    is_refused = card.attack and not rules.source("always-given", kinds)
    return (
        rules.source("barred", kinds)
        or rules.source("offence", kinds)
        or (rules.source("not-given", kinds) if is_refused else "")
        or ("" if card.cancels or card.attack else rules.source("unheard", kinds))
    )


def discard_options(judge: Evaluator) -> list[tuple[float, Json]]:
    """One discard of each size, each adding the card that is missed least."""
    hand = judge.state.fencers[judge.me].hand
    gone: Cards = ()
    options = [_discard_option(judge, gone)]
    while hand and len(gone) < turns.MAX_DISCARDS:
        worst = max((judge.hand(without(hand, card)), card) for card in set(hand))[1]
        hand, gone = without(hand, worst), (*gone, worst)
        options.append(_discard_option(judge, gone))
    return options


def _discard_option(judge: Evaluator, cards: Cards) -> tuple[float, Json]:
    move = Discard(judge.me, cards)
    ruling = turns.discard(judge.state.copy(), move)
    # Doing nothing is allowed, but four such turns end the bout, and it is no fun to play against.
    return judge.position(ruling) - RELIC_VALUE * (not cards), move.record()
