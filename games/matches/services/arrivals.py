"""Coming to a match that was dealt in one's absence, as a tournament's are, or failing to."""

from django.utils import timezone

from games.bots import DEFAULT_LEVEL
from games.matches.positions import Position
from games.matches.services.endings import finish
from games.matches.services.transaction import locked, save
from games.models import Departure, Seat


def arrive(*, match_id: str, user_id: int) -> None:
    with locked(match_id) as position:
        if seat := absent_seat_of(position, user_id):
            mark_arrived(seat)
            if not position.expected():
                position.begin_turn(timezone.now())
            save(position)


def absent_seat_of(position: Position, user_id: int | None) -> Seat | None:
    return next((s for s in position.expected() if s.number == position.seat_of(user_id)), None)


def mark_arrived(seat: Seat) -> None:
    seat.arrived = True
    seat.save(update_fields=["arrived"])


def go_on_without_the_absent(position: Position) -> None:
    """In a locked match. It takes two who came to make a match."""
    present = [seat.number for seat in position.people() if seat.arrived]
    if len(present) < 2:
        finish(position, winners=present, ending=Departure.NO_SHOW.value)
        return
    for seat in position.expected():
        seat.bot, seat.departure = DEFAULT_LEVEL, Departure.NO_SHOW
        seat.save(update_fields=["bot", "departure"])
    position.begin_turn(timezone.now())
    save(position)
