"""The frame around every change to a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import SystemRandom

from django.conf import settings
from django.db import transaction

from games.live.relay import relay
from games.matches import clocks
from games.matches.positions import Position, load

rng = SystemRandom()

_CHANGING_FIELDS = ["status", "seq", "version", "turn_began_at", "due_at", "under_way", "clocks"]


@contextmanager
def locked(match_id: str) -> Iterator[Position]:
    """The match, which nobody else can change until the block ends. An error undoes it all."""
    with transaction.atomic():
        yield load(match_id, lock=True)


def save(position: Position, *more_fields: str) -> None:
    """Store a visible change. The table is told once it is committed."""
    match = position.match
    match.version += 1
    is_holding = position.is_playing and match.press_window and match.held_moves.exists()
    match.due_at = position.window_closes_at() if is_holding else next_due_at(position)
    match.save(update_fields=[*_CHANGING_FIELDS, *more_fields])
    transaction.on_commit(lambda: relay.announce(match.pk), robust=True)


def notify_table(match_id: str) -> None:
    """Of a change to its rematch. They are still at the old table, or at its sudden death."""
    with locked(match_id) as position:
        save(position)
        if position.sudden_death_id:
            notify_table(position.sudden_death_id)


def notify_previous_table(position: Position) -> None:
    """If this is a rematch, tell the match that it follows, once the change is committed."""
    if earlier := position.match.rematch_of_id:
        # Not under this lock: whoever accepts takes the two in the other order.
        transaction.on_commit(lambda: notify_table(earlier), robust=True)


def bots_due_at(position: Position) -> datetime:
    """The same pause whatever the bot holds, so that its timing gives nothing away."""
    paced = position.match.turn_began_at + timedelta(seconds=settings.FMSF_BOT_PACE)
    return max(paced, position.window_closes_at())


def next_due_at(position: Position) -> datetime | None:
    """Unless a move is being held."""
    duties = [deadline.at for deadline in clocks.deadlines(position)]
    if position.awaited_bots():
        duties.append(bots_due_at(position))
    return min(duties, default=None)
