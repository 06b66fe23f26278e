"""Offer, accept and decline rematches, which keep the same settings and seats."""

from collections.abc import Collection
from http import HTTPStatus
from typing import NamedTuple

from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal
from games.matches import positions, queries
from games.matches.positions import Position
from games.matches.services.changes import Stale, begin_change, retry_when_stale, save
from games.matches.services.rated_limits import is_repeat_for, would_repeat
from games.matches.services.start import insert_match, new_table
from games.matches.services.tables import check_not_blocked, seat_bot, take_seat, unavailable
from games.models import DECLINED, Match, Seat


@retry_when_stale
def rematch(*, match_id: str, user_id: int) -> Match:
    """Offer a rematch, or accept the one on offer. It starts once all the people have asked."""
    lock_users(user_id)
    first = begin_change(queries.first_match_id(match_id))
    _check_may_ask(first.before, user_id)
    offered = queries.unfinished_rematches(first.before.match).first()
    if offered is None:
        save(first)  # Of two who offer at once, one finds this stale, and then the other's offer.
        offered = _create_rematch(first.before)
    change = begin_change(offered.pk)
    if change.before.match.status == Match.Status.CLOSED:
        raise Stale
    if change.before.seat_of(user_id) is None:
        take_seat(change.after, user_id=user_id)
        save(change)
    return change.after.match


@retry_when_stale
def decline(*, match_id: str, user_id: int) -> None:
    """Decline any rematch on offer. If the others can still play, a bot takes the seat."""
    first = positions.load(queries.first_match_id(match_id))
    number = _own_seat(first, user_id)
    if first.rematch_id is None:
        return
    change = begin_change(first.rematch_id)
    table = change.after
    if table.seat_of(user_id) is not None:
        raise Refusal("seated", "You have joined this rematch. Leave its table instead.")
    if table.match.status != Match.Status.OPEN or number in table.seats:
        return
    people = table.people()
    if people and len(people) + len(table.empty_seats()) > 2 and not table.match.rated:
        seat_bot(table, number)
    else:
        table.match.status, table.match.ending = Match.Status.CLOSED, DECLINED
    save(change)


class RematchStatus(NamedTuple):
    """The state of a match's rematch, for one of its players."""

    table: Match | None
    """The rematch that is on offer or has begun."""
    has_joined: bool
    is_asked: bool
    is_repeat: bool


def status_for(match: Match, user_id: int) -> RematchStatus:
    first = Match.objects.get(pk=queries.first_match_id(match.pk)) if match.settles_id else match
    table = queries.unfinished_rematches(first).first() if match.ended_at else None
    if table is None:
        _, is_repeat = _rated_and_repeat(first, first.seats.defer("kit"))
        return RematchStatus(None, has_joined=False, is_asked=False, is_repeat=is_repeat)
    seat = table.seats.filter(number__in=first.seats.filter(user=user_id).values("number")).first()
    return RematchStatus(
        table,
        has_joined=seat is not None and seat.user_id == user_id,
        is_asked=seat is None,
        is_repeat=is_repeat_for(table, user_id),
    )


def _own_seat(first: Position, user_id: int) -> int:
    if seat := first.taken_by(user_id):
        return seat.number
    raise Refusal("not-seated", "Only its players have a say in a rematch.", HTTPStatus.FORBIDDEN)


def _check_may_ask(first: Position, user_id: int) -> None:
    match, seats = first.match, first.seats.values()
    _own_seat(first, user_id)
    if match.occasion or match.guided:
        raise Refusal("no-rematch", "A tournament match or a lesson has no rematch.")
    if queries.outcome_of(match) is None:
        raise Refusal("not-over", "A rematch has to wait until the match is over.")
    check_not_blocked(user_id, seats)
    if not all(seat.began_as_bot or (seat.user and seat.user.is_active) for seat in seats):
        raise unavailable()


def _create_rematch(first: Position) -> Match:
    rated, is_repeat = _rated_and_repeat(first.match, first.seats.values())
    table = new_table(
        rematch_of=first.match,
        seat_count=first.match.seat_count,
        rated=rated,
        is_repeat=is_repeat,
        **first.match.inherited_settings(),
    )
    for seat in first.seats.values():
        if seat.began_as_bot:
            table.put_seat(Seat(match=table.match, number=seat.number, bot=seat.bot, kit=seat.kit))
    insert_match(table)
    return table.match


def _rated_and_repeat(first: Match, seats: Collection[Seat]) -> tuple[bool, bool]:
    """Return whether a rematch is rated, and whether it is unrated only for being a repeat."""
    if not (first.rated or first.is_repeat) or any(seat.began_as_bot for seat in seats):
        return False, False
    is_repeat = would_repeat([seat.user_id for seat in seats])
    return not is_repeat, is_repeat
