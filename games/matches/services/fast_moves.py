"""The fast path: play an ordinary move on the position that this process already holds.

Making a step takes no lock and no query. It counts only if the match is unchanged when it is
stored. Anything unusual gets no step, and takes the locked path in `moves` or `ticks`.
"""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from games.matches import clocks
from games.matches.positions import Position
from games.matches.services import move_log
from games.matches.services.endings import needs_follow_up, set_result
from games.matches.services.moves import parse_move
from games.matches.services.transaction import next_due_at
from games.models import Match
from games.rules.protocol import Json, Move, Refused


class Step(NamedTuple):
    """A move that has been played in memory, and has yet to be stored."""

    before: Position
    after: Position
    records: list[Json]
    needs_follow_up: bool = False
    """It ends the match, and has to be stored by `store_ending`."""


def step_for_player(
    position: Position, *, user_id: int | None, seq: int, data: Json, arrived_at: datetime
) -> Step | None:
    try:
        return step_for(position, parse_move(position, user_id, seq, data), at=arrived_at)
    except Refused:  # The position may be stale, so leave it to the locked path to refuse.
        return None


def step_for(position: Position, move: Move, *, at: datetime) -> Step | None:
    """Return the step for a move, or None if the move needs the locked path."""
    due_at = position.match.due_at
    if position.window_left(at) or position.absent_people():
        return None
    if due_at is None or (due_at <= at and clocks.passed_deadlines(position, at)):
        return None
    after = position.draft()
    records = move_log.play_in_memory(after, move, at=at)
    if result := after.engine.result(after.state):
        if needs_follow_up(after, result.winners):
            return Step(position, after, records, needs_follow_up=True)
        set_result(after, winners=result.winners, ending=result.ended)
    after.match.version += 1
    after.match.due_at = _due_at_to_store(due_at, next_due_at(after), at)
    return Step(position, after, records)


@transaction.atomic
def store_ending(step: Step) -> bool:
    """Store a step through `finish`. Return False if the match has changed meanwhile."""
    match = step.before.match
    unchanged = Match.objects.filter(pk=match.pk, version=match.version, due_at=match.due_at)
    if not unchanged.select_for_update().exists():
        return False
    if match.press_window and match.held_moves.exists():
        return False
    move_log.store(step.after, step.records)
    return True


def _due_at_to_store(stored: datetime, wanted: datetime | None, now: datetime) -> datetime | None:
    """Keep the stored `due_at` if it is only a little early.

    Waking early does no harm, and a row is far cheaper to update if no indexed column changes.
    """
    return stored if wanted and now + (wanted - now) / 2 < stored <= wanted else wanted
