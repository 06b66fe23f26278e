"""Build a match's replay: one frame for each move, as a diff from the view before.

Frames are made from the public record, so they can give away no more than it does.
"""

from collections.abc import Iterator

from games.matches import queries
from games.matches.positions import Position
from games.matches.presenters import result_of
from games.models import FORMER_PLAYER, Seat
from games.rules.protocol import AnyEngine, Json
from games.rules.registry import ENGINES


def replay_of(position: Position) -> Json:
    """Return a match's replay, or refuse if the match is not over."""
    match, result = position.match, result_of(position)
    record = queries.record_of(match)
    clashes = match.moves.exclude(throws=[]).values_list("seq", "throws")
    throws = {seq: {"seq": seq, "rounds": rounds} for seq, rounds in clashes}
    return {
        "id": match.pk,
        "game": match.game,
        "players": [_player(seat) for seat in position.seats.values()],
        "settles": match.settles_id,
        "result": result,
        "frames": frames_of(record, throws=throws, result=result),
    }


def frames_of(record: Json, *, throws: dict[int, Json], result: Json) -> list[Json]:
    """Return the frames. `throws` has the clashes between Presses, by the move that won each."""
    frames: list[Json] = []
    known: Json = {}
    for view in _views(record, throws, result):
        frames.append(_diff(known, view))
        known = _patch(known, frames[-1])
    return frames


def _views(record: Json, throws: dict[int, Json], result: Json) -> Iterator[Json]:
    engine = ENGINES[record["game"]]
    state = engine.start(record)
    view = _open_view(engine, state) | {"seq": 0, "throws": None, "result": None}
    for seq, move in enumerate(record["moves"]):
        yield view
        state = engine.apply(state, engine.read_move(move))
        view = _open_view(engine, state, move) | {"seq": seq + 1, "throws": throws.get(seq)}
    if not engine.result(state):
        # The rules did not end it, so the position that was left gets a frame of its own.
        yield view
        view = {"played": [], "throws": None}
    yield view | {"phase": "over", "awaited": [], "result": result}


def _open_view(engine: AnyEngine, state: object, move: Json | None = None) -> Json:
    """Return a spectator's view with every hand, and one whole move in place of the recent ones."""
    view = engine.view_for(state, None)
    recent = view.pop("recent")
    view["played"] = [recent[-1] | move] if move else []
    view["hands"] = engine.reveal(state)["hands"]
    if "faces" in view:
        for seat in range(len(view["hands"])):
            view["faces"] |= engine.view_for(state, seat)["faces"]
    return view


def _diff(known: Json, view: Json) -> Json:
    changes = {}
    for name, value in view.items():
        if isinstance(value, dict) and isinstance(known.get(name), dict):
            if within := _diff(known[name], value):
                changes[name] = within
        elif name not in known or known[name] != value:
            changes[name] = value
    return changes


def _patch(known: Json, changes: Json) -> Json:
    """Apply a diff as a client does. Objects keep their entries, so a card's text is sent once."""
    return known | {
        name: _patch(known[name], value)
        if isinstance(value, dict) and isinstance(known.get(name), dict)
        else value
        for name, value in changes.items()
    }


def _player(seat: Seat) -> Json:
    """Describe who first took a seat. Only `departure` tells that a bot played on for them."""
    player = {"id": None, "name": FORMER_PLAYER, "bot": None, "departure": seat.departure or None}
    if seat.user and seat.user.is_active:
        return player | {"id": seat.user_id, "name": str(seat)}
    if seat.began_as_bot:
        return player | {"name": str(seat), "bot": seat.bot}
    return player
