"""The frame around every change to a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import SystemRandom

from django.conf import settings
from django.db import transaction

from games.live.relay import relay
from games.positions import Position, load

chance = SystemRandom()

_CHANGING_FIELDS = ["status", "seq", "version", "turn_began_at", "due_at"]


@contextmanager
def locked(match_id: str) -> Iterator[Position]:
    """The match, which nobody else can change until the block ends. An error undoes it all."""
    with transaction.atomic():
        yield load(match_id, lock=True)


def save(position: Position, *more_fields: str) -> None:
    """Store a visible change. The table is told once it is committed."""
    match = position.match
    match.version += 1
    match.due_at = _next_duty(position)
    match.save(update_fields=[*_CHANGING_FIELDS, *more_fields])
    transaction.on_commit(lambda: relay.announce(match.pk), robust=True)


def _next_duty(position: Position) -> datetime | None:
    if position.is_playing and position.match.held_moves.exists():
        return position.window_closes_at()
    if position.awaited_bots():
        paced = position.match.turn_began_at + timedelta(seconds=settings.FMSF_BOT_PACE)
        return max(paced, position.window_closes_at())
    return None
