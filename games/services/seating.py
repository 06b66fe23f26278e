"""Opening a table, sitting down, and leaving."""

from http import HTTPStatus

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from binder.base.refusals import Refusal
from games.bots import BOTS, DEFAULT_LEVEL
from games.models import DEFAULT_PRESS_WINDOW, Match
from games.positions import Position
from games.rules.registry import ENGINES
from games.services.changing import locked, save
from games.services.finishing import finish
from games.services.starting import deal_in


@transaction.atomic
def open_table(
    *,
    user_id: int,
    game: str = "fmsf",
    seats: int = 2,
    press_window: float = DEFAULT_PRESS_WINDOW,
    sudden_death: bool = False,
    bots: int = 0,
) -> Match:
    """The user takes seat 0, and any bots take the last seats."""
    if game not in ENGINES:
        raise _invalid(f"The game has to be one of: {', '.join(ENGINES)}.")
    if seats not in (counts := ENGINES[game].seat_counts):
        raise _invalid(f"A table has {counts[0]} to {counts[-1]} seats.")
    if not 0 <= press_window <= settings.FMSF_MAX_PRESS_WINDOW:
        raise _invalid(f"The Press window lasts 0 to {settings.FMSF_MAX_PRESS_WINDOW} seconds.")
    if not 0 <= bots < seats:
        raise _invalid(f"This table has room for 0 to {seats - 1} bots.")

    match = Match.objects.create(
        game=game, seat_count=seats, press_window=press_window, needs_winner=sudden_death
    )
    position = Position(match, {})
    _sit(position, 0, user_id=user_id)
    for number in range(seats - bots, seats):
        _sit(position, number, bot=DEFAULT_LEVEL)
    return match


def join(*, match_id: str, user_id: int) -> int:
    """The user's seat. Asking again gives the same one."""
    with locked(match_id) as position:
        seat = position.seat_of(user_id)
        if seat is None:
            seat = _empty_seats(position)[0]
            _sit(position, seat, user_id=user_id)
        return seat


def add_bots(
    *, match_id: str, user_id: int, seat: int | None = None, level: str = DEFAULT_LEVEL
) -> list[int]:
    """Put a bot in one empty seat, or in all of them."""
    with locked(match_id) as position:
        _own_seat(position, user_id)
        if level not in (levels := BOTS[position.match.game]):
            raise _invalid(f"A bot's level has to be one of: {', '.join(levels)}.")
        seats = [number for number in _empty_seats(position) if seat in (None, number)]
        if not seats:
            raise Refusal("taken", "That seat is not empty.")
        for number in seats:
            _sit(position, number, bot=level)
        return seats


def leave(*, match_id: str, user_id: int) -> None:
    """Stand up before the start, or give up after it. At a larger table, a bot plays on."""
    with locked(match_id) as position:
        match, number = position.match, _own_seat(position, user_id)
        if match.status == Match.Status.OPEN:
            position.seats.pop(number).delete()
            if all(seat.bot for seat in position.seats.values()):
                match.status = Match.Status.CLOSED
            save(position)
        elif not position.is_playing:
            raise Refusal("over", "This match is already over.")
        elif match.seat_count == 2:
            finish(position, winners=[1 - number], ending="resignation")
        else:
            position.seats[number].bot = DEFAULT_LEVEL
            position.seats[number].save(update_fields=["bot"])
            save(position)


def _sit(position: Position, number: int, *, user_id: int | None = None, bot: str = "") -> None:
    position.seats[number] = position.match.seats.create(number=number, user_id=user_id, bot=bot)
    position.match.turn_began_at = timezone.now()
    if position.empty_seats():
        save(position)
    else:
        deal_in(position)


def _empty_seats(position: Position) -> list[int]:
    if position.match.status == Match.Status.CLOSED:
        raise Refusal("closed", "Everybody has left this table.")
    if position.match.status != Match.Status.OPEN:
        raise Refusal("full", "The last seat has been taken. You can watch.")
    return position.empty_seats()


def _own_seat(position: Position, user_id: int) -> int:
    seat = position.seat_of(user_id)
    if seat is None:
        raise Refusal("not-seated", "You have no seat at this table.", HTTPStatus.FORBIDDEN)
    return seat


def _invalid(detail: str) -> Refusal:
    return Refusal("invalid", detail, HTTPStatus.BAD_REQUEST)
