"""The ends of a fight, and what they wipe away."""

from typing import Literal

from games.rules.fmsf import basic_game
from games.rules.fmsf.characters.cast import TriggerEvent
from games.rules.fmsf.moves import Yield
from games.rules.fmsf.state import LiveStrike, State
from games.rules.protocol import Illegal


def grapple(state: State, seat: int, card: str) -> None:
    strike = basic_game.strike_aimed_at(state, seat)
    if state.cast.pinned:
        raise Illegal("This strike cannot be Grappled.")
    _end_fight(state, _moment("grapple", strike, state))
    basic_game.grapple(state, seat, card)


def score(state: State, move: Yield) -> None:
    _end_fight(state, _moment("point", basic_game.strike_aimed_at(state, move.seat), state))
    basic_game.score(state, move)
    for picked in state.cast.picked:
        if picked.ability and picked.ability.limit == "each-point":
            state.cast = state.cast.replacing(picked._replace(used=0))


def truce(state: State, seat: int) -> None:
    """Play goes on as if the striker had scored, but it is no point, so nothing fires."""
    basic_game.clear_stack(state, basic_game.strike_aimed_at(state, seat).owner)
    _end_fight(state, None)
    basic_game.after_point(state)


def _end_fight(state: State, moment: TriggerEvent | None) -> None:
    state.cast = state.cast._replace(moment=moment, pinned=False, open_hands=())


def _moment(kind: Literal["point", "grapple"], strike: LiveStrike, state: State) -> TriggerEvent:
    return TriggerEvent(kind, strike.owner, strike.target, strike.line, state.scores)
