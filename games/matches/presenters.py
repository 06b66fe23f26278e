"""Build the view of a match that goes to a browser or an API client."""

from datetime import datetime

from django.utils import timezone

from games.matches import clocks
from games.matches.coach import lesson_fields
from games.matches.positions import Position
from games.models import Departure, Match
from games.rules.protocol import Json

_OVER = Match.Status.OVER.value  # Looked up once, since an enum is slow and views are many.


def view_of(position: Position, user_id: int | None) -> Json:
    return ViewBuilder(position).of(user_id)


def countdowns_of(position: Position, now: datetime) -> Json:
    """Return the fields of a view that count down."""
    expected, paused = None, position.paused()
    if absent := position.absent_people():
        left = _seconds_until(clocks.no_show_at(position), now)
        expected = {"seats": [seat.number for seat in absent], "left": left}
    return {
        "window_left": round(position.window_left(now), 3),
        "clock": _clock(position, paused, now) if position.match.clock else None,
        "idle_left": _idle_left(position, paused, now),
        "expected": expected,
        "paused": paused,
    }


def result_of(position: Position) -> Json:
    return {
        "winners": position.match.winners,
        "ending": position.match.ending,
        "sudden_death": position.sudden_death_id,
    }


class ViewBuilder:
    """Builds each user's view of one position. The part that all share is computed once."""

    def __init__(self, position: Position) -> None:
        self.position = position
        match, now = position.match, timezone.now()
        self._common: Json = {
            "type": "view",
            "id": match.id,
            "game": match.game,
            "status": match.status,
            "version": match.version,
            "seq": match.seq,
            "players": position.seats.players(match.seat_count),
            "press_window": match.press_window,
            "characters": match.characters,
            **countdowns_of(position, now),
            "rated": match.rated,
            "repeat": match.is_repeat,
            "private": match.private,
            "first_lead": match.first_lead or None,
            "throws": position.throws,
            "result": None,
            "lesson": None,
        }

    def of(self, user_id: int | None) -> Json:
        position, match = self.position, self.position.match
        seat, rematch_id = position.seat_of(user_id), position.rematch_id
        view = self._common | {
            "seat": seat,
            "armed": position.armed_press(seat),
            "may_abort": seat is not None and position.may_abort(seat),
            "may_return": seat is None and position.seat_kept_for(user_id) is not None,
            "rematch": rematch_id if rematch_id and position.taken_by(user_id) else None,
        }
        if position.state is None:
            view |= {"phase": "waiting", "scores": [0] * match.seat_count, "hand": [], "moves": []}
        else:
            view |= position.engine.view_for(position.state, seat)
        if match.status == _OVER:
            # The engine knows nothing of a resignation or an organizer's ruling.
            view |= {"phase": "over", "moves": [], "awaited": [], "result": result_of(position)}
        return view | lesson_fields(position, seat) if match.guided else view


def _clock(position: Position, paused: list[int], now: datetime) -> Json:
    match = position.match
    return {
        "seconds": match.clock,
        "increment": match.increment,
        "left": clocks.seconds_left(position, now) or [match.clock] * match.seat_count,
        "running": [seat for seat in clocks.running_seats(position) if seat not in paused],
    }


def _idle_left(position: Position, paused: list[int], now: datetime) -> float | None:
    for deadline in clocks.deadlines(position):
        if deadline.departure == Departure.IDLE and deadline.seat not in paused:
            return _seconds_until(deadline.at, now)
    return None


def _seconds_until(moment: datetime, now: datetime) -> float:
    return round(max((moment - now).total_seconds(), 0), 1)
