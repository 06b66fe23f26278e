"""Open a table, and seat people and bots at it."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from binder.models.blocks import blocked_either_way
from fmsf_site.accounts.services.guests import refuse_guest
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, invalid
from games.availability import check_offered
from games.bots import BOTS, DEFAULT_LEVEL
from games.matches import decks, queries
from games.matches.positions import Position
from games.matches.services.changes import begin_change, retry_when_stale, save
from games.matches.services.rated_limits import check_cooldown, unrate_if_repeat
from games.matches.services.start import deal, insert_match, new_table
from games.models import DEFAULT_GAME, DEFAULT_PRESS_WINDOW, CharacterPool, Match, Seat
from games.rules.registry import ENGINES

USUAL_POOL = "usual"
"""Stands for the starter set at a rated table, and for binders as well at any other."""

RATED_CLOCK = 300
"""The seconds on the clock of a rated table whose host has chosen none."""


@transaction.atomic
def open_table(
    *,
    user_id: int,
    game: str = DEFAULT_GAME,
    seats: int = 2,
    press_window: float = DEFAULT_PRESS_WINDOW,
    sudden_death: bool = False,
    bots: int = 0,
    characters: str = CharacterPool.NONE,
    deck: str = "",
    level: str = DEFAULT_LEVEL,
    clock: int = 0,
    increment: int = 0,
    private: bool = False,
    rated: bool = False,
    quick: bool = False,
) -> Match:
    """Open a table with the user and `deck` in seat 0, and any bots in the last seats."""
    if rated:
        clock = clock or RATED_CLOCK
    if characters == USUAL_POOL:
        characters = CharacterPool.STARTER if rated else CharacterPool.ALL
    _check_game(game, seats=seats, characters=characters)
    _check_times(press_window=press_window, clock=clock, increment=increment)
    if not 0 <= bots < seats:
        raise invalid(f"This table has room for 0 to {seats - 1} bots.")
    _check_level(game, level)

    lock_users(user_id)
    position = new_table(
        game=game,
        seat_count=seats,
        press_window=press_window,
        needs_winner=sudden_death,
        characters=characters,
        clock=clock,
        increment=increment,
        private=private,
        rated=rated,
        casual=not rated,
        quick=quick,
    )
    _seat_person(position, 0, user_id=user_id, deck=deck)
    for number in range(seats - bots, seats):
        seat_bot(position, number, level=level)
    insert_match(position)
    return position.match


@retry_when_stale
def join(*, match_id: str, user_id: int, deck: str = "") -> int:
    """Seat the user, and return the seat's number. Asking again keeps that seat and its deck."""
    lock_users(user_id)
    change = begin_change(match_id)
    seat = change.before.seat_of(user_id)
    if seat is None:
        seat = take_seat(change.after, user_id=user_id, deck=deck)
        save(change)
    return seat


@retry_when_stale
def add_bots(
    *, match_id: str, user_id: int, seat: int | None = None, level: str = DEFAULT_LEVEL
) -> list[int]:
    """Put a bot in one empty seat, or in all of them."""
    change = begin_change(match_id)
    position = change.after
    position.own_seat(user_id)
    _check_level(position.match.game, level)
    seats = [number for number in _empty_seats(position) if seat in (None, number)]
    if not seats:
        raise Refusal("taken", "That seat is not empty.")
    for number in seats:
        seat_bot(position, number, level=level)
    save(change)
    return seats


def take_seat(position: Position, *, user_id: int, deck: str = "") -> int:
    """Seat a locked user in the first empty seat, or at a rematch in their old one."""
    number = _empty_seats(position)[0]
    if position.match.rematch_of_id:
        earlier = _earlier_seat(position, user_id)
        number, deck = earlier.number, deck or earlier.deck
    _seat_person(position, number, user_id=user_id, deck=deck)
    return number


def seat_bot(position: Position, number: int, *, level: str = DEFAULT_LEVEL) -> None:
    if position.match.rated:
        raise invalid("A rated table has no bots.")
    _sit(position, number, bot=level, kit=decks.bring(position.match.game, None))


def check_table_limit(user_id: int) -> None:
    if queries.unfinished_matches_of(user_id).count() >= settings.FMSF_TABLES_PER_USER:
        detail = (
            f"You have {settings.FMSF_TABLES_PER_USER} unfinished tables, and that is the limit. "
            "Finish or leave one of them first."
        )
        raise Refusal("too-many-tables", detail, HTTPStatus.TOO_MANY_REQUESTS)


def check_not_blocked(user_id: int, seats: Iterable[Seat]) -> None:
    if blocked_either_way(user_id) & {seat.user_id for seat in seats}:
        raise unavailable()


def unavailable() -> Refusal:
    """Return a refusal that gives no reason, so that nobody learns of a block."""
    return Refusal("unavailable", "That table is not available. Try another.")


def _seat_person(position: Position, number: int, *, user_id: int, deck: str) -> None:
    """Check that the user may sit here, and seat them.

    The caller locks the user, so that they cannot sit down elsewhere meanwhile.
    """
    if position.match.rated:
        refuse_guest(user_id, "play rated")
        check_cooldown(user_id, seated=position.people())
    check_not_blocked(user_id, position.seats.values())
    check_table_limit(user_id)
    kit = decks.bring(position.match.game, user_id, deck)
    _sit(position, number, user_id=user_id, deck=deck, kit=kit)


def _sit(position: Position, number: int, **player: Any) -> None:
    check_offered(position.match.game)  # Every way to a new match but a tournament's comes here.
    position.put_seat(Seat(match=position.match, number=number, **player))
    position.match.turn_began_at = timezone.now()
    if not position.empty_seats():
        unrate_if_repeat(position)
        deal(position)


def _empty_seats(position: Position) -> list[int]:
    if position.match.status == Match.Status.CLOSED:
        raise Refusal("closed", "Everybody has left this table.")
    # The seats are read after the match, so they may have filled up meanwhile.
    if position.match.status != Match.Status.OPEN or not position.empty_seats():
        raise Refusal("full", "The last seat has been taken. You can watch.")
    return position.empty_seats()


def _earlier_seat(rematch: Position, user_id: int) -> Seat:
    seat = Seat.objects.filter(match=rematch.match.rematch_of_id, user=user_id).first()
    if seat is None:
        detail = "This is a rematch, and its seats are kept for the same players."
        raise Refusal("reserved", detail, HTTPStatus.FORBIDDEN)
    if seat.number in rematch.seats:
        raise Refusal("taken", "A bot has been given your seat.")
    return seat


def _check_game(game: str, *, seats: int, characters: str) -> None:
    if game not in ENGINES:
        raise invalid(f"The game has to be one of: {', '.join(ENGINES)}.")
    if seats not in (counts := ENGINES[game].seat_counts):
        span = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise invalid(f"A table has {span} seats.")
    pools = CharacterPool.values if ENGINES[game].has_characters else [CharacterPool.NONE]
    if characters not in pools:
        raise invalid(f"The Characters have to be one of: {', '.join(pools)}.")


def _check_times(*, press_window: float, clock: int, increment: int) -> None:
    if not 0 <= press_window <= settings.FMSF_MAX_PRESS_WINDOW:
        raise invalid(f"The Press window lasts 0 to {settings.FMSF_MAX_PRESS_WINDOW} seconds.")
    shortest, longest = settings.FMSF_MIN_CLOCK, settings.FMSF_MAX_CLOCK
    if clock and not shortest <= clock <= longest:
        raise invalid(f"The clock has {shortest} to {longest} seconds, or 0 for none.")
    if not 0 <= increment <= settings.FMSF_MAX_INCREMENT:
        raise invalid(f"The increment is 0 to {settings.FMSF_MAX_INCREMENT} seconds.")
    if increment and not clock:
        raise invalid("An increment needs a clock.")


def _check_level(game: str, level: str) -> None:
    if level not in BOTS[game]:
        raise invalid(f"A bot's level has to be one of: {', '.join(BOTS[game])}.")
