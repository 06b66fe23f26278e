"""The bot that tries each move, and asks the Director what would come of it."""

from random import Random

from games.bots.fencing.evaluation import RELIC_VALUE, Evaluator, best_move, discard_options
from games.bots.fencing.simulation import after_laying, state_from_view
from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards.parser import read_card
from games.rules.fencing.director import Ruling
from games.rules.fencing.exchange import preview
from games.rules.fencing.legal_moves import PlayChecker
from games.rules.fencing.moves import Play
from games.rules.fencing.state import State, opponent, without
from games.rules.protocol import Json

_USUAL_ANSWERS = ((read_card(BASE_SET["parry"]), 0.5), (read_card(BASE_SET["miss"]), 0.25))
"""Two cards that stand for all answers to an attack, with the chance that each comes."""
_FORCED_ANSWER_VALUE = 1.0
"""Even an attack that fails costs the opponent a good card."""


def choose_move(view: Json, rng: Random) -> Json:
    *plays, rest = view["moves"]
    if not plays and rest["do"] == "pass":
        return dict(rest)
    state = state_from_view(view, rest["seat"])
    judge = Evaluator(state)
    if state.pile:
        unmoved = judge.position(preview(state))
        options = [(unmoved, rest)]
    else:
        unmoved = judge.position(Ruling(state))
        options = discard_options(judge)
    for play in plays:
        move = Play(play["seat"], play["card"], play.get("on"))
        options.append((_play_value(judge, move, unmoved), play))
    return best_move(options, rng)


def _play_value(judge: Evaluator, move: Play, unmoved: float) -> float:
    state, card = judge.state, judge.state.cards[move.card]
    hand = state.fencers[move.seat].hand
    spent = unmoved + judge.hand(without(hand, move.card)) - judge.hand(hand)
    if card.type == "relic":
        return spent + RELIC_VALUE * (move.card not in state.fencers[move.seat].relics)
    after = after_laying(state, move)
    worth = judge.position(preview(after))
    if card.attack and worth > spent:
        chance = _chance_to_stand(after)
        return chance * worth + (1 - chance) * (spent + _FORCED_ANSWER_VALUE)
    return worth + _follow_up_value(judge, after, worth)


def _chance_to_stand(state: State) -> float:
    """For the attack that was just laid."""
    laying, chance = PlayChecker(state, opponent(state.to_act)), 1.0
    for answer, likelihood in _USUAL_ANSWERS:
        if not laying.objection(answer, len(state.pile) - 1):
            chance *= 1 - likelihood
    return chance


def _follow_up_value(judge: Evaluator, state: State, worth: float) -> float:
    """What an attack laid on the latest card would add, as a Riposte does to a Parry."""
    last = len(state.pile) - 1
    for name in state.fencers[judge.me].hand:
        card = state.cards[name]
        if card.own and card.attack and not PlayChecker(state, judge.me).objection(card, last):
            after = after_laying(state, Play(judge.me, name, last))
            return max(0, judge.position(preview(after)) - worth) * _chance_to_stand(after)
    return 0
