"""Calculate time left and deadlines. `decisions.timeouts` acts on those that pass.

A person is timed by their clock once it runs, and otherwise by the idle limit. Neither counts for a
bot, during the Press window, or while the site hears from nobody else.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings

from games.matches.downtime import HEARTBEAT_INTERVAL
from games.matches.positions import Deadline, Position
from games.models import Departure

LAG_ALLOWANCE = timedelta(seconds=0.5)
"""Free time on every turn, for the round trip to a phone."""


def running_seats(position: Position) -> list[int]:
    """Return the seats whose clocks run. None does until all have come and a person has moved."""
    if not (position.match.clock and position.match.under_way) or position.absent_people():
        return []
    return [seat.number for seat in position.awaited_people()]


def seconds_left(position: Position, now: datetime) -> list[float]:
    """Return the time on each seat's clock."""
    return _clocks_less_this_turn(position, running_seats(position), now)


def charge(position: Position, seats: Iterable[int], now: datetime) -> None:
    """Take this turn's time off these seats' clocks, as they stop."""
    position.match.clocks = _clocks_less_this_turn(position, seats, now)


def deadlines(position: Position) -> list[Deadline]:
    """Return the deadline of each person whom the table is waiting for, the earliest first."""
    if position.deadlines is not None:
        return position.deadlines
    if absent := position.absent_people():
        return [Deadline(no_show_at(position), s.number, Departure.NO_SHOW) for s in absent]
    limit, found = _idle_limit(position), []
    departure = Departure.CLOCK if limit is None else Departure.IDLE
    for seat in position.awaited_people():
        seconds = position.match.clocks[seat.number] if limit is None else limit
        at = _counting_starts_at(position, seat.number) + timedelta(seconds=seconds)
        found.append(Deadline(at, seat.number, departure))
    return sorted(found)


def passed_deadlines(position: Position, now: datetime) -> list[Deadline]:
    return [deadline for deadline in deadlines(position) if deadline.at <= now]


def confirmed_deadlines(position: Position, now: datetime) -> list[Deadline]:
    """Return the passed deadlines that no outage explains: the site has heard others since."""
    return [
        deadline
        for deadline in passed_deadlines(position, now)
        if position.has_heard_others(deadline.seat, since=deadline.at)
    ]


def turn_began_in_future(position: Position, now: datetime) -> bool:
    """Return whether the system clock has stepped back past the start of this turn."""
    return position.is_playing and position.match.turn_began_at > now + HEARTBEAT_INTERVAL


def no_show_at(position: Position) -> datetime:
    """Return the deadline for the players who have yet to arrive."""
    match = position.match
    excused = max(position.excused_time(seat.number) for seat in position.absent_people())
    return match.created_at + timedelta(seconds=match.time_to_arrive) + excused


def _idle_limit(position: Position) -> float | None:
    """Return the seconds allowed for one move, or None if only the clock counts."""
    match = position.match
    if match.clock and match.under_way:
        return None
    is_alone = len(position.people()) == 1
    limit: float = settings.FMSF_IDLE_LIMIT_ALONE if is_alone else settings.FMSF_IDLE_LIMIT
    # Idling loses an arranged match instead of calling it off, so allow a whole clock.
    return max(limit, match.clock) if match.is_arranged else limit


def _counting_starts_at(position: Position, seat: int) -> datetime:
    starts_at = position.window_closes_at() + LAG_ALLOWANCE
    return starts_at + position.excused_time(seat) if position.silences else starts_at


def _clocks_less_this_turn(position: Position, seats: Iterable[int], now: datetime) -> list[float]:
    left = list(position.match.clocks)
    for seat in seats:
        used = max((now - _counting_starts_at(position, seat)).total_seconds(), 0)
        left[seat] = round(max(left[seat] - used, 0), 3)
    return left
