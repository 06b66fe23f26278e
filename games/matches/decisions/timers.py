"""Work out when the server next has to act in a match."""

from datetime import datetime, timedelta

from django.conf import settings

from games.matches import clocks
from games.matches.decisions import windows
from games.matches.positions import Position


def schedule(position: Position) -> None:
    """Set when a window has to be closed, a bot moved, or time called. Edit nothing afterwards."""
    position.deadlines = clocks.deadlines(position)
    if position.match.held and windows.claims(position):
        position.match.due_at = windows.closes_at(position)
        return
    times = [deadline.at for deadline in position.deadlines]
    if position.awaited_bots():
        times.append(_bots_due_at(position))
    position.match.due_at = min(times, default=None)


def are_bots_due(position: Position, now: datetime) -> bool:
    is_due = position.awaited_bots() and _bots_due_at(position) <= now
    return bool(is_due and not windows.claims(position))


def _bots_due_at(position: Position) -> datetime:
    """Return when bots move. The pause is the same for any hand, so it gives nothing away."""
    paced = position.match.turn_began_at + timedelta(seconds=settings.FMSF_BOT_PACE)
    return max(paced, position.window_closes_at())
