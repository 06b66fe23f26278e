"""Turn a match record into frames: one view for each move, as a diff from the view before.

They are made from the public record, so they can give away no more than it does.
"""

from collections.abc import Iterator

from games.rules.protocol import AnyEngine, Json
from games.rules.registry import ENGINES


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
