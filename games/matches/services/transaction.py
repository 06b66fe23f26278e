"""Lock a match, save it and announce the change. Every locked change goes through here."""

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
    """Load and lock a match in a transaction. An error in the block rolls everything back."""
    with transaction.atomic():
        yield load(match_id, lock=True)


def save(position: Position, *more_fields: str) -> None:
    """Store a change that players can see, and announce it once it is committed."""
    match = position.match
    match.version += 1
    is_holding = position.is_playing and match.press_window and match.held_moves.exists()
    match.due_at = position.window_closes_at() if is_holding else next_due_at(position)
    match.save(update_fields=[*_CHANGING_FIELDS, *more_fields])
    transaction.on_commit(lambda: relay.announce(match.pk), robust=True)


def notify_table(match_id: str) -> None:
    """Send new views to a match and its sudden deaths, to show a change to their rematch."""
    with locked(match_id) as position:
        save(position)
        if position.sudden_death_id:
            notify_table(position.sudden_death_id)


def notify_previous_table(position: Position) -> None:
    """If this is a rematch, notify the match that it follows, once the change is committed."""
    if earlier := position.match.rematch_of_id:
        # Not under this lock: accepting a rematch locks the two matches in the other order.
        transaction.on_commit(lambda: notify_table(earlier), robust=True)


def bots_due_at(position: Position) -> datetime:
    """Return when bots move. The pause is the same for any hand, so it gives nothing away."""
    paced = position.match.turn_began_at + timedelta(seconds=settings.FMSF_BOT_PACE)
    return max(paced, position.window_closes_at())


def next_due_at(position: Position) -> datetime | None:
    """Return when the server next has to act, given that no move is being held."""
    times = [deadline.at for deadline in clocks.deadlines(position)]
    if position.awaited_bots():
        times.append(bots_due_at(position))
    return min(times, default=None)
