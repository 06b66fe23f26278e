"""What a seat or a spectator may see. Whatever is not listed here is secret."""

from games.rules.fmsf.characters.advanced_game import legal_moves
from games.rules.fmsf.characters.cast import PickedCharacter
from games.rules.fmsf.characters.picks import available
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
    """Return the last moves in public form. Each is built once, and cached in the state."""
    recent_cache, played = state.recent_cache, len(state.history)
    if (first_missing := recent_cache[-1]["seq"] + 1 if recent_cache else 0) < played:
        added = [
            _public_move(state, n) for n in range(max(first_missing, played - RECENT_MOVES), played)
        ]
        state.recent_cache = recent_cache = (*recent_cache, *added)[-RECENT_MOVES:]
    return recent_cache


def memory_for(state: State, seat: int) -> Json:
    return {
        "history": [_move_known_to(state, index, seat) for index in range(len(state.history))],
        "fired": [fired._asdict() for fired in state.cast.fired],
    }


def _move_known_to(state: State, index: int, seat: int) -> Json:
    """Return a past move, with the cards that this seat gave up or was dealt."""
    move, seen = state.history[index], _public_move(state, index)
    if isinstance(move, Deal):
        return {**seen, "cards": list(move.cards[seat])}
    if isinstance(move, Discard | Use) and move.seat == seat:
        return {**seen, "cards": list(move.cards)}
    return seen


def _public_move(state: State, index: int) -> Json:
    """Return a past move as the whole table saw it."""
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
    """Return the seat whose strike was live when this move was made."""
    while True:
        index -= 1
        move = state.history[index]
        if isinstance(move, Strike | Block | Press) or state.cast.was_deflection(index):
            return move.seat


def cast_view(state: State, seat: int | None, *, since: int) -> Json:
    """Return the visible Characters. Nobody sees what another seat brought and did not pick."""
    cast = state.cast
    choices = available(cast, seat) if seat is not None and seat in cast.to_pick else []
    visible = [*(picked.slug for picked in cast.picked), *choices]
    return {
        "each": cast.each,
        "cards": {slug: cast.cards[slug].face for slug in visible},
        "choices": choices,
        "to_pick": list(cast.to_pick),
        "picked": [_picked_view(picked) for picked in cast.picked],
        "pinned": cast.pinned,
        "open_hands": [
            {"seat": shown, "hand": sorted(state.hands[shown])}
            for viewer, shown in cast.open_hands
            if viewer == seat
        ],
        "fired": [fired._asdict() for fired in cast.fired if fired.seq >= since],
    }


def _picked_view(picked: PickedCharacter) -> Json:
    return {
        "seat": picked.seat,
        "character": picked.slug,
        "uses_left": picked.uses_left(),
        "discarded": picked.discarded,
    }
