"""A committed change as a relay message, which saves other processes from reading the match.

Under load, reading it back makes the other player wait about four times as long for a move.
"""

from datetime import datetime

from games.matches.decisions.change import Change
from games.matches.positions import Position
from games.matches.storage.columns import EVERY_MOVE, rare_columns
from games.rules.protocol import Json


def describe_change(change: Change) -> Json:
    """Describe a move or a held move in full. Of anything else, give only the revision."""
    match = change.after.match
    message: Json = {"about": "change", "revision": match.revision}
    if change.changes_seats or rare_columns(change) or change.after.silences:
        return message
    columns = {name: getattr(match, name) for name in EVERY_MOVE}
    times = {name: at.isoformat() for name, at in columns.items() if isinstance(at, datetime)}
    moves = [list(move) for move in change.moves]
    return message | {"columns": columns | times, "times": list(times), "moves": moves}


def apply_change(position: Position, message: Json) -> Position | None:
    """Return the position after the change, or None if the match has to be read instead."""
    if "columns" not in message or message["revision"] != position.match.revision + 1:
        return None
    position, columns = position.draft(), message["columns"]
    columns = columns | {name: datetime.fromisoformat(columns[name]) for name in message["times"]}
    for seq, record, throws in message["moves"]:
        position.apply(position.engine.read_move(record))
        position.throws = {"seq": seq, "rounds": throws} if throws else position.throws
    if columns["turn_began_at"] != position.match.turn_began_at:
        position.begin_turn(columns["turn_began_at"])
    vars(position.match).update(columns)
    return position
