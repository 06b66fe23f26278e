"""Work out when the server next has to act in a match."""

from datetime import datetime, timedelta

from django.conf import settings

from games.matches import clocks
from games.matches.decisions import windows
from games.matches.positions import Position


def next_due_at(position: Position) -> datetime | None:
    """Return when a window has to be closed, a bot moved, or time called."""
    if windows.claims(position):
        return windows.closes_at(position)
    times = [deadline.at for deadline in clocks.deadlines(position)]
    if position.awaited_bots():
        times.append(_bots_due_at(position))
    return min(times, default=None)


def are_bots_due(position: Position, now: datetime) -> bool:
    is_due = position.awaited_bots() and _bots_due_at(position) <= now
    return bool(is_due and not windows.claims(position))


def _bots_due_at(position: Position) -> datetime:
    """Return when bots move. The pause is the same for any hand, so it gives nothing away."""
    paced = position.match.turn_began_at + timedelta(seconds=settings.FMSF_BOT_PACE)
    return max(paced, position.window_closes_at())
