"""The advanced game: the basic game's moves, with picks and abilities between them."""

from games.rules.fmsf import basic_game
from games.rules.fmsf.cards import GRAPPLE, PRESSES, STRIKES
from games.rules.fmsf.characters import abilities, fight_endings, picks
from games.rules.fmsf.characters.cast import EventKind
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


def make_move(state: State, move: Move) -> None:
    match move:
        case Pick() | Decline():
            picks.pick(state, move)
            _after_pick_or_strike(state)
        case Throws():
            abilities.apply_throws(state, move)
        case _ if state.phase in ("pick", "throws"):
            raise Illegal(basic_game.WRONG_PHASE_MESSAGES[state.phase])
        case Press() if _is_press_barred(state, move.seat):
            raise Illegal("No Press is taken until the Characters have been picked.")
        case Strike() | Block() | Press():
            basic_game.make_move(state, move)
            _after_pick_or_strike(state, after_block=isinstance(move, Block))
        case Use():
            abilities.apply_use(state, move)
        case Grapple():
            fight_endings.grapple(state, move.seat, GRAPPLE)
        case Deal():
            basic_game.deal(state, move)
            abilities.fire_all(state)
        case Yield():
            fight_endings.score(state, move)
            abilities.fire_all(state)
        case Discard():
            basic_game.make_move(state, move)


def legal_moves(state: State, seat: int) -> list[Move]:
    if state.phase == "pick":
        return picks.legal_picks(state.cast, seat)
    moves = basic_game.legal_moves(state, seat)
    if not state.cast.each:
        return moves
    if _is_press_barred(state, seat):
        moves = [move for move in moves if not isinstance(move, Press)]
    if state.cast.pinned:
        moves = [move for move in moves if not isinstance(move, Grapple)]
    return [*abilities.legal_uses(state, seat), *moves]


def _is_press_barred(state: State, seat: int) -> bool:
    """Bar Presses until the picks are done, unless the first leader has no other strike."""
    if not state.cast.to_pick:
        return False
    return seat != state.leader or any(card in STRIKES for card in state.hands[seat])


def _after_pick_or_strike(state: State, *, after_block: bool = False) -> None:
    """Go to the next phase. The first strike triggers no ability until the picks are done."""
    strike = state.live
    if strike is None:
        state.phase = "lead"
    elif state.cast.to_pick:
        state.phase = "pick"
    else:
        kind: EventKind = (
            "block" if after_block else "press" if strike.card in PRESSES else "strike"
        )
        event = state.trigger_event(kind, strike)
        state.cast = state.cast._replace(event=event, pinned=False)
        abilities.fire_all(state)
