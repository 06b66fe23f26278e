"""The hard fencing bot, which models the opponent's hand and searches the exchange."""

from random import Random

from games.bots.fencing.evaluation import FineEvaluator, best_move, discard_options
from games.bots.fencing.lookahead import Lookahead, evaluate_step
from games.bots.fencing.opponent_model import OpponentModel
from games.bots.fencing.simulation import after_laying, state_from_view
from games.rules.fencing.director import Ruling
from games.rules.fencing.moves import Play
from games.rules.fencing.state import opponent
from games.rules.protocol import Json

_MAX_PLAYS = 4


def choose_move(view: Json, rng: Random) -> Json:
    *plays, pass_or_discard = view["moves"]
    if not plays and pass_or_discard["do"] == "pass":
        return dict(pass_or_discard)
    me = pass_or_discard["seat"]
    model, state = OpponentModel(view, opponent(me)), state_from_view(view, me)
    state.cards = {**model.cards, **state.cards}
    evaluator = FineEvaluator(state)

    options, steps = [] if state.pile else discard_options(evaluator), []
    for play in plays:
        after = after_laying(state, Play(me, play["card"], play.get("on")))
        if after.pile:
            steps.append((evaluate_step(evaluator, after), play))
        else:  # A Relic, which nobody answers.
            options.append((evaluator.position(Ruling(after)), play))

    steps = sorted(steps, key=lambda each: each[0].value)[-_MAX_PLAYS:]
    if state.just_passed:
        options.append((evaluate_step(evaluator, state).value, pass_or_discard))
    elif state.pile:
        steps.append((evaluate_step(evaluator, state).passed(), pass_or_discard))
    values = Lookahead(evaluator, model.held).values([step for step, _ in steps])
    return best_move([*options, *zip(values, (move for _, move in steps), strict=True)], rng)
