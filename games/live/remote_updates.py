"""A stored step as a relay message, which saves other processes from reading the match again."""

from datetime import datetime

from games.matches.positions import Position
from games.matches.services.fast_moves import Step
from games.rules.protocol import Json


def describe_step(step: Step) -> Json:
    match = step.after.match
    return {
        "about": "step",
        "version": match.version,
        "records": step.records,
        "turn_began_at": match.turn_began_at.isoformat(),
        "under_way": match.under_way,
        "clocks": match.clocks,
        "due_at": match.due_at and match.due_at.isoformat(),
    }


def apply_step(position: Position, message: Json) -> Position | None:
    """Return the position after the step, or None if the step was made on another version."""
    if message["version"] != position.match.version + 1:
        return None
    position, engine = position.draft(), position.engine
    match = position.match
    for record in message["records"]:
        position.apply(engine.read_move(record))
    match.version = message["version"]
    match.under_way, match.clocks = message["under_way"], message["clocks"]
    match.due_at = message["due_at"] and datetime.fromisoformat(message["due_at"])
    if (began_at := datetime.fromisoformat(message["turn_began_at"])) != match.turn_began_at:
        position.begin_turn(began_at)
    return position
