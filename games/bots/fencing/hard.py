"""The bot that reads its opponent, and looks to the end of the exchange before it lays a card."""

from random import Random

from games.bots.fencing.evaluation import best_move, discard_options
from games.bots.fencing.fine_evaluation import FineEvaluator
from games.bots.fencing.lookahead import Lookahead, evaluate_step
from games.bots.fencing.opponent_model import OpponentModel
from games.bots.fencing.simulation import after_laying, state_from_view
from games.rules.fencing.director import Ruling
from games.rules.fencing.moves import Play
from games.rules.fencing.state import opponent
from games.rules.protocol import Json

_MAX_PLAYS = 4


def choose_move(view: Json, rng: Random) -> Json:
    *plays, rest = view["moves"]
    if not plays and rest["do"] == "pass":
        return dict(rest)
    me = rest["seat"]
    reading, state = OpponentModel(view, opponent(me)), state_from_view(view, me)
    state.cards = {**reading.cards, **state.cards}
    judge = FineEvaluator(state)

    options, steps = [] if state.pile else discard_options(judge), []
    for play in plays:
        after = after_laying(state, Play(me, play["card"], play.get("on")))
        if after.pile:
            steps.append((evaluate_step(judge, after), play))
        else:  # A Relic, which nobody answers.
            options.append((judge.position(Ruling(after)), play))

    steps = sorted(steps, key=lambda each: each[0].worth)[-_MAX_PLAYS:]
    if state.just_passed:
        options.append((evaluate_step(judge, state).worth, rest))
    elif state.pile:
        steps.append((evaluate_step(judge, state).passed(), rest))
    worths = Lookahead(judge, reading.held).worths([step for step, _ in steps])
    return best_move([*options, *zip(worths, (move for _, move in steps), strict=True)], rng)
