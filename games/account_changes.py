"""Update a player's seats when their account is merged, renamed, suspended or deleted."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import QuerySet

from fmsf_site.core.errors import Refusal
from games.matches.services.changes import begin_change, notify_table, retry_when_stale, save
from games.matches.services.departures import leave
from games.models import UNFINISHED, Match, Seat
from games.profiles.totals import mark_stale_after_merge


def move_seats(*, guest_id: int, user_id: int, except_at: Collection[str] = ()) -> int:
    """Give a guest's seats to an account, and return how many could not be moved.

    Call this inside a transaction. Nobody may hold two hands, so the guest leaves any table at
    which the account sits too.
    """
    for match_id in _unfinished_ids(guest_id):
        _move_seat(match_id, guest_id=guest_id, user_id=user_id, must_leave=match_id in except_at)
    taken = Seat.objects.filter(user_id=user_id).values("match")
    guests = Seat.objects.filter(user_id=guest_id)
    guests.exclude(match__in=taken).exclude(match__in=except_at).update(user_id=user_id)
    mark_stale_after_merge(guest_id=guest_id, user_id=user_id)
    return guests.count()


@retry_when_stale
def _move_seat(match_id: str, *, guest_id: int, user_id: int, must_leave: bool) -> None:
    change = begin_change(match_id)
    if must_leave or change.before.taken_by(user_id):
        _leave(match_id, guest_id)
    elif seat := change.before.taken_by(guest_id):
        change.after.edit_seat(seat.number, user_id=user_id)
        save(change)


def refresh_tables(*, user_id: int) -> None:
    """Make every process read this player's seats again, as after a change of name.

    Inside a transaction, other changes to these tables are stale or wait until it ends.
    """
    for match_id in _unfinished_ids(user_id):
        with suppress(Refusal):
            notify_table(match_id)


def leave_every_table(*, user_id: int) -> None:
    for match_id in _unfinished_ids(user_id):
        _leave(match_id, user_id)


def delete_solo_matches(*, user_id: int) -> None:
    """Delete this player's matches against bots alone, unless a tournament refers to them."""
    others = Seat.objects.filter(user__isnull=False).exclude(user_id=user_id)
    lone = Match.objects.filter(seats__user_id=user_id, settles=None, occasion="")
    for match in lone.exclude(seats__in=others):
        _delete(match)


def _delete(match: Match) -> None:
    if sudden_death := match.find_sudden_death():
        _delete(sudden_death)
    match.delete()


def _unfinished_ids(user_id: int) -> QuerySet[Match, str]:
    matches = Match.objects.filter(seats__user_id=user_id, status__in=UNFINISHED)
    return matches.order_by("pk").values_list("pk", flat=True)


def _leave(match_id: str, user_id: int) -> None:
    try:
        leave(match_id=match_id, user_id=user_id)
    except Refusal:  # They have left already, or it ended just now.
        with suppress(Refusal):
            notify_table(match_id)
