"""The fast path: an ordinary move, worked out on the position that a process already holds.

Nothing here locks or reads. A step counts only if the match is still as it assumed when it is
stored. Whatever is out of the ordinary gets no step, and goes through `playing` or `duties`.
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
    before: Position
    after: Position
    records: list[Json]
    needs_follow_up: bool = False
    """It ends the match, and more has to happen in the same transaction."""


def step_for_player(
    position: Position, *, user_id: int | None, seq: int, data: Json, arrived_at: datetime
) -> Step | None:
    try:
        return step_for(position, parse_move(position, user_id, seq, data), at=arrived_at)
    except Refused:  # The position may be behind, so it is for the locked path to say no.
        return None


def step_for(position: Position, move: Move, *, at: datetime) -> Step | None:
    due_at = position.match.due_at
    if position.window_left(at) or position.expected():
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
    """A step with a sequel goes through `finish`. False if the match has changed meanwhile."""
    match = step.before.match
    unchanged = Match.objects.filter(pk=match.pk, version=match.version, due_at=match.due_at)
    if not unchanged.select_for_update().exists():
        return False
    if match.press_window and match.held_moves.exists():
        return False
    move_log.store(step.after, step.records)
    return True


def _due_at_to_store(stored: datetime, wanted: datetime | None, now: datetime) -> datetime | None:
    """Waking early does no harm, and a row is far cheaper to change if no indexed column does."""
    return stored if wanted and now + (wanted - now) / 2 < stored <= wanted else wanted
