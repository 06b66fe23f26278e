"""The medium fencing bot, which tries each move and previews the Director's ruling."""

from random import Random

from games.bots.fencing.evaluation import RELIC_VALUE, Evaluator, best_move, discard_options
from games.bots.fencing.simulation import BASE_CARDS, after_laying, state_from_view
from games.rules.card_tuples import without
from games.rules.fencing.director import Ruling
from games.rules.fencing.exchange import preview
from games.rules.fencing.legal_moves import PlayChecker
from games.rules.fencing.moves import Play
from games.rules.fencing.state import State, opponent
from games.rules.protocol import Json

_USUAL_ANSWERS = ((BASE_CARDS["parry"], 0.5), (BASE_CARDS["miss"], 0.25))
"""Two cards that stand for all answers to an attack, with the chance that each comes."""
_FORCED_ANSWER_VALUE = 1.0
"""Even an attack that fails costs the opponent a good card."""


def choose_move(view: Json, rng: Random) -> Json:
    *plays, pass_or_discard = view["moves"]
    if not plays and pass_or_discard["do"] == "pass":
        return dict(pass_or_discard)
    state = state_from_view(view, pass_or_discard["seat"])
    evaluator = Evaluator(state)
    if state.pile:
        unmoved = evaluator.position(preview(state))
        options = [(unmoved, pass_or_discard)]
    else:
        unmoved = evaluator.position(Ruling(state))
        options = discard_options(evaluator)
    for play in plays:
        move = Play(play["seat"], play["card"], play.get("on"))
        options.append((_play_value(evaluator, move, unmoved), play))
    return best_move(options, rng)


def _play_value(evaluator: Evaluator, move: Play, unmoved: float) -> float:
    state, card = evaluator.state, evaluator.state.cards[move.card]
    hand = state.fencers[move.seat].hand
    spent = unmoved + evaluator.hand(without(hand, move.card)) - evaluator.hand(hand)
    if card.type == "relic":
        return spent + RELIC_VALUE * (move.card not in state.fencers[move.seat].relics)
    after = after_laying(state, move)
    value = evaluator.position(preview(after))
    if card.attack and value > spent:
        chance = _chance_to_stand(after)
        return chance * value + (1 - chance) * (spent + _FORCED_ANSWER_VALUE)
    return value + _follow_up_value(evaluator, after, value)


def _chance_to_stand(state: State) -> float:
    """Estimate the chance that the attack just laid is not answered."""
    checker, chance = PlayChecker(state, opponent(state.to_act)), 1.0
    for answer, likelihood in _USUAL_ANSWERS:
        if not checker.objection(answer, len(state.pile) - 1):
            chance *= 1 - likelihood
    return chance


def _follow_up_value(evaluator: Evaluator, state: State, value: float) -> float:
    """Value an attack laid on the latest card, such as a Riposte on a Parry."""
    last = len(state.pile) - 1
    for name in state.fencers[evaluator.me].hand:
        card = state.cards[name]
        if card.own and card.attack and not PlayChecker(state, evaluator.me).objection(card, last):
            after = after_laying(state, Play(evaluator.me, name, last))
            return max(0, evaluator.position(preview(after)) - value) * _chance_to_stand(after)
    return 0
