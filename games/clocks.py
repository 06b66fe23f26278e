"""How long a table waits for a person: by their clock once it runs, or else by the idle limit.

Neither runs for a bot, in the Press window, or while the site is down.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from games.models import Departure
from games.positions import Position

LAG = timedelta(seconds=0.5)
"""Free on every turn, for the way to a phone and back."""


class Deadline(NamedTuple):
    at: datetime
    seat: int
    departure: Departure


def running(position: Position) -> list[int]:
    """The seats whose clocks run. None does until everybody has come and somebody has moved."""
    if not (position.match.clock and position.match.under_way) or position.expected():
        return []
    return [seat.number for seat in position.awaited_people()]


def left(position: Position, now: datetime) -> list[float]:
    """Each seat's seconds."""
    return _less_time_used(position, running(position), now)


def charge(position: Position, seats: Iterable[int], now: datetime) -> None:
    """Take this turn's time off these clocks, as they stop."""
    position.match.clocks = _less_time_used(position, list(seats), now)


def deadlines(position: Position) -> list[Deadline]:
    """The earliest first."""
    if expected := position.expected():
        return [Deadline(no_show_at(position), s.number, Departure.NO_SHOW) for s in expected]
    if away_at := idle_at(position):
        return [Deadline(away_at, s.number, Departure.IDLE) for s in position.awaited_people()]
    found = []
    for seat in running(position):
        time_left = timedelta(seconds=position.match.clocks[seat])
        found.append(Deadline(_counted_from(position) + time_left, seat, Departure.CLOCK))
    return sorted(found)


def passed(position: Position, now: datetime) -> list[Deadline]:
    return [deadline for deadline in deadlines(position) if deadline.at <= now]


def idle_at(position: Position) -> datetime | None:
    """When the awaited people are taken to have left, or None where only the clock counts."""
    match = position.match
    if match.clock and match.under_way:
        return None
    is_alone = len(position.people()) == 1
    limit = settings.FMSF_IDLE_LIMIT_ALONE if is_alone else settings.FMSF_IDLE_LIMIT
    if match.is_arranged:  # It would be lost, not called off, so the whole clock has to pass.
        limit = max(limit, match.clock)
    return _counted_from(position) + timedelta(seconds=limit)


def no_show_at(position: Position) -> datetime:
    match = position.match
    return match.created_at + timedelta(seconds=match.time_to_arrive) + position.downtime


def _counted_from(position: Position) -> datetime:
    return position.window_closes_at() + position.downtime + LAG


def _less_time_used(position: Position, seats: list[int], now: datetime) -> list[float]:
    used = max((now - _counted_from(position)).total_seconds(), 0)
    return [
        round(max(seconds - used, 0), 3) if seat in seats else seconds
        for seat, seconds in enumerate(position.match.clocks)
    ]
