"""What may be seen. Whatever is not listed here is secret."""

from games.rules.fmsf.characters.advanced_game import legal_moves
from games.rules.fmsf.characters.view import cast_view
from games.rules.fmsf.moves import (
    Block,
    Deal,
    Decline,
    Discard,
    Grapple,
    Pick,
    Press,
    Strike,
    Throws,
    Use,
    Yield,
)
from games.rules.fmsf.state import State
from games.rules.protocol import Json

RECENT_MOVES = 12
"""Enough to reach back past a full table's discards to the strike that scored."""


def view_for(state: State, seat: int | None) -> Json:
    recent = _recent_moves(state)
    view = {
        "phase": state.phase,
        "scores": list(state.scores),
        "points_to_win": state.points_to_win,
        "hand": [] if seat is None else list(state.hands[seat]),
        "moves": [] if seat is None else [move.record() for move in legal_moves(state, seat)],
        "hand_sizes": [len(hand) for hand in state.hands],
        "deck_size": len(state.deck),
        "fight_stack": list(state.fight_stack),
        "live": state.live._asdict() if state.live else None,
        "awaited": list(state.awaited()),
        "recent": list(recent),
    }
    if state.cast.offers:
        view["cast"] = cast_view(state, seat, since=len(state.history) - len(recent))
    return view


def _recent_moves(state: State) -> tuple[Json, ...]:
    """Each move is put into words once, and those are handed on from state to state."""
    told, played = state.told, len(state.history)
    if (untold := told[-1]["seq"] + 1 if told else 0) < played:
        news = [_public_move(state, n) for n in range(max(untold, played - RECENT_MOVES), played)]
        state.told = told = (*told, *news)[-RECENT_MOVES:]
    return told


def memory_for(state: State, seat: int) -> Json:
    return {
        "history": [_move_known_to(state, index, seat) for index in range(len(state.history))],
        "fired": [fired._asdict() for fired in state.cast.fired],
    }


def _move_known_to(state: State, index: int, seat: int) -> Json:
    """A seat also knows which cards it gave up, and which it was dealt."""
    move, seen = state.history[index], _public_move(state, index)
    if isinstance(move, Deal):
        return {**seen, "cards": list(move.cards[seat])}
    if isinstance(move, Discard | Use) and move.seat == seat:
        return {**seen, "cards": list(move.cards)}
    return seen


def _public_move(state: State, index: int) -> Json:
    """A past move as it looked from across the table."""
    match move := state.history[index]:
        case Strike() | Block() | Press() | Grapple() | Pick() | Decline() | Throws():
            seen = move.record()
        case Yield():
            seen = {**move.record(), "scorer": _striker_before(state, index)}
        case Discard():
            seen = {"seat": move.seat, "do": "discard", "count": len(move.cards)}
        case Use():
            seen = {"seat": move.seat, "do": "use", "character": move.character}
        case Deal():
            seen = {"do": "deal"}
    return {"seq": index, **seen}


def _striker_before(state: State, index: int) -> int | None:
    """Whose strike was live when this move was made."""
    while True:
        index -= 1
        move = state.history[index]
        if isinstance(move, Strike | Block | Press) or state.cast.was_deflection(index):
            return move.seat
