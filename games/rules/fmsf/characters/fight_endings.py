"""The three ways that a fight ends in the advanced game: a Grapple, a point or a truce."""

from games.rules.fmsf import basic_game
from games.rules.fmsf.characters.cast import TriggerEvent
from games.rules.fmsf.moves import Yield
from games.rules.fmsf.state import State
from games.rules.protocol import Illegal


def grapple(state: State, seat: int, card: str) -> None:
    strike = basic_game.strike_aimed_at(state, seat)
    if state.cast.pinned:
        raise Illegal("This strike cannot be Grappled.")
    _end_fight(state, state.trigger_event("grapple", strike))
    basic_game.grapple(state, seat, card)


def score(state: State, move: Yield) -> None:
    _end_fight(state, state.trigger_event("point", basic_game.strike_aimed_at(state, move.seat)))
    basic_game.score(state, move)
    for picked in state.cast.picked:
        if picked.ability and picked.ability.limit == "each-point":
            state.cast = state.cast.replacing(picked._replace(used=0))


def truce(state: State, seat: int) -> None:
    """End the fight as if the striker had scored, but with no point and no triggers."""
    basic_game.clear_stack(state, basic_game.strike_aimed_at(state, seat).owner)
    _end_fight(state, None)
    basic_game.after_point(state)


def _end_fight(state: State, event: TriggerEvent | None) -> None:
    state.cast = state.cast._replace(event=event, pinned=False, open_hands=())
