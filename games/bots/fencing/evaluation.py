"""What cards and positions are worth to a seat, in tenths of a touch."""

from random import Random

from games.bots.fencing.simulation import UNSEEN
from games.rules.fencing.cards.card import Card
from games.rules.fencing.director import Ruling
from games.rules.fencing.in_force import InForce, holds
from games.rules.fencing.state import Cards, Fencer, State, opponent
from games.rules.protocol import Json

TOUCH = 10.0
BOUT = 60.0
FRESH_CARD = 3.0
"""An unseen card off the draw pile. Cards worth less are better spent than kept."""
NEXT_TURN = 4.0
RELIC = 4.0
YELLOW_CARD = 2.5
FEW_WEAPONS = {1: 5.0, 2: 1.5}
EACH_MORE = 0.7
"""A hand needs a spread of cards, so each further one for the same job counts for this much."""

_WHIM = 0.05
"""Enough chance to choose between equal moves, so that a player cannot read the bot."""
_COMMON_TARGETS = {"card", "attack", "opening-attack", "lunge", "parry", "basic-move"}


def best_of(options: list[tuple[float, Json]], rng: Random) -> Json:
    return dict(max(options, key=lambda option: option[0] + _WHIM * rng.random())[1])


class Judge:
    """Positions that could follow this one, as the seat that has to move sees them."""

    def __init__(self, state: State) -> None:
        self.state, self.me = state, state.to_act
        rules = InForce(state, self.me)
        self._jobs: dict[str, tuple[str, float]] = {}
        self._grievance = 0.0
        for card in state.fencers[self.me].hand:
            job, worth = self.job(state.cards[card])
            if not holds(state.cards[card].only, state, self.me):
                worth /= 2
            if source := _spoiler(state.cards[card], rules):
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
            return BOUT if me in after.ending.winners else -BOUT
        you, they = after.fencers[me], after.fencers[rival]
        return (
            _standing(you)
            - _standing(they)
            + self.hand(you.hand)
            + NEXT_TURN * (ruling.next_turn == me)
            + FRESH_CARD / 3 * (ruling.extra_cards[me] - ruling.extra_cards[rival] - len(they.hand))
            + self._grievance * after.director.count(UNSEEN) / 2
            + self._at_time(after)
        )

    def hand(self, cards: Cards) -> float:
        """How much better these are than as many fresh cards."""
        total, weights = 0.0, dict[str, float]()
        for job, worth in sorted((self._jobs[card] for card in cards if card), reverse=True):
            weight = weights.get(job, 1.0)
            total += worth * weight - FRESH_CARD
            weights[job] = weight * EACH_MORE
        return total

    def _at_time(self, after: State) -> float:
        """Drawing the last card ends the bout, which suits only the seat that leads."""
        you, they = after.fencers[self.me], after.fencers[opponent(self.me)]
        if len(you.deck) > InForce(after, self.me).hand_size - len(you.hand):
            return 0
        return BOUT / 2 * ((you.score > they.score) - (you.score < they.score))


def _standing(fencer: Fencer) -> float:
    return (
        TOUCH * fencer.score
        + RELIC * len(fencer.relics)
        - YELLOW_CARD * min(fencer.penalties, 1)
        - FEW_WEAPONS.get(len(fencer.working), 0)
    )


def _spoiler(card: Card, rules: InForce) -> str:
    """The Director card, Relic or weapon that makes this card useless for now."""
    kinds = card.kinds_as_opener if card.opens else card.kinds_as_answer
    is_refused = card.attack and not rules.source("always-given", kinds)
    return (
        rules.source("barred", kinds)
        or rules.source("offence", kinds)
        or (rules.source("not-given", kinds) if is_refused else "")
        or ("" if card.cancels or card.attack else rules.source("unheard", kinds))
    )
