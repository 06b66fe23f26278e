"""Record a player's arrival at a match that began in their absence, as a tournament's do."""

from django.utils import timezone

from games.matches.positions import Position
from games.matches.services.transaction import locked, save
from games.models import Seat


def arrive(*, match_id: str, user_id: int) -> None:
    with locked(match_id) as position:
        if seat := absent_seat_of(position, user_id):
            mark_arrived(seat)
            if not position.absent_people():
                position.begin_turn(timezone.now())
            save(position)


def absent_seat_of(position: Position, user_id: int | None) -> Seat | None:
    """Return this user's seat, if they have yet to arrive at it."""
    return next(
        (s for s in position.absent_people() if s.number == position.seat_of(user_id)), None
    )


def mark_arrived(seat: Seat) -> None:
    seat.arrived = True
    seat.save(update_fields=["arrived"])
