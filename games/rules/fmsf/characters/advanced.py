"""The advanced game, move by move: the basic rules, with picks and abilities between them."""

from typing import Literal

from games.rules.fmsf import legal_moves as fmsf_legal_moves
from games.rules.fmsf import play
from games.rules.fmsf.cards import GRAPPLE, PRESSES, STRIKES
from games.rules.fmsf.characters import fights, moments, picks, uses
from games.rules.fmsf.characters.cast import Moment
from games.rules.fmsf.moves import (
    Block,
    Deal,
    Decline,
    Discard,
    Grapple,
    Move,
    Pick,
    Press,
    Strike,
    Throws,
    Use,
    Yield,
)
from games.rules.fmsf.state import State
from games.rules.protocol import Illegal


def rules(state: State, move: Move) -> None:
    match move:
        case Pick() | Decline():
            picks.pick(state, move)
            _go_on(state)
        case Throws():
            moments.throw(state, move)
        case _ if state.phase in ("pick", "throws"):
            raise Illegal(play.NOT_NOW[state.phase])
        case Press() if _must_hold_presses(state, move.seat):
            raise Illegal("No Press is taken until the Characters have been picked.")
        case Strike() | Block() | Press():
            play.basic_rules(state, move)
            _go_on(state, after_block=isinstance(move, Block))
        case Use():
            uses.use(state, move)
        case Grapple():
            fights.grapple(state, move.seat, GRAPPLE)
        case Deal():
            play.deal(state, move)
            moments.settle(state)
        case Yield():
            fights.score(state, move)
            moments.settle(state)
        case Discard():
            play.basic_rules(state, move)


def legal_moves(state: State, seat: int) -> list[Move]:
    if state.phase == "pick":
        return picks.legal_picks(state.cast, seat)
    moves = fmsf_legal_moves.legal_moves(state, seat)
    if not state.cast.each:
        return moves
    if _must_hold_presses(state, seat):
        moves = [move for move in moves if not isinstance(move, Press)]
    if state.cast.pinned:
        moves = [move for move in moves if not isinstance(move, Grapple)]
    return [*uses.legal_uses(state, seat), *moves]


def _must_hold_presses(state: State, seat: int) -> bool:
    """Until the picks are done. A first leader with no other way to strike still has to Press."""
    if not state.cast.to_pick:
        return False
    return seat != state.leader or any(card in STRIKES for card in state.hands[seat])


def _go_on(state: State, *, after_block: bool = False) -> None:
    """After a pick or a strike. The first strike sets nothing off until the picks are done."""
    strike = state.live
    if strike is None:
        state.phase = "lead"
    elif state.cast.to_pick:
        state.phase = "pick"
    else:
        kind: Literal["strike", "block", "press"] = (
            "block" if after_block else "press" if strike.card in PRESSES else "strike"
        )
        moment = Moment(kind, strike.owner, strike.target, strike.line, state.scores)
        state.cast = state.cast._replace(moment=moment, pinned=False)
        moments.settle(state)
