"""What may be seen. Whatever is not listed here is secret."""

from games.rules.fmsf.moves import Block, Deal, Discard, Grapple, Move, Press, Strike, Yield
from games.rules.fmsf.options import legal_moves
from games.rules.fmsf.state import State
from games.rules.protocol import Json

RECENT_MOVES = 12
"""Enough to reach back past a full table's discards to the strike that scored."""


def view_for(state: State, seat: int | None) -> Json:
    return {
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
        "recent": [_as_seen(state.history, index) for index in _recent(state)],
    }


def _recent(state: State) -> range:
    return range(len(state.history))[-RECENT_MOVES:]


def _as_seen(history: tuple[Move, ...], index: int) -> Json:
    """A past move as it looked from across the table."""
    match move := history[index]:
        case Strike() | Block() | Press() | Grapple():
            seen = move.record()
        case Yield():
            # A yield always follows the move that made the live strike.
            seen = {**move.record(), "scorer": history[index - 1].seat}
        case Discard():
            seen = {"seat": move.seat, "do": "discard", "count": len(move.cards)}
        case Deal():
            seen = {"do": "deal"}
    return {"seq": index, **seen}
