"""A stored step, as it is told to other processes, which then need not read the match again."""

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


def apply_step(position: Position, word: Json) -> Position | None:
    """The position after the step, if this is the one that it was made on."""
    if word["version"] != position.match.version + 1:
        return None
    position, engine = position.draft(), position.engine
    match = position.match
    for record in word["records"]:
        position.apply(engine.read_move(record))
    match.version, match.under_way, match.clocks = (
        word["version"],
        word["under_way"],
        word["clocks"],
    )
    match.due_at = word["due_at"] and datetime.fromisoformat(word["due_at"])
    if (began_at := datetime.fromisoformat(word["turn_began_at"])) != match.turn_began_at:
        position.begin_turn(began_at)
    return position
