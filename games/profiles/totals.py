"""Add a player's new matches to their running totals.

This is done when somebody looks at the profile, so ending a match costs nothing more, and nothing
is missed. An hourly task keeps the backlog short for those who play a lot.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from fmsf_site.accounts.services.users import lock_users
from games.models import Match, RunningTotal, Seat
from games.profiles.history import MatchRow, PlayedMatch, Result, chains_of, played_match

BATCH_SIZE = 500
LONG_BACKLOG = 20
RECENTLY = timedelta(hours=2)


class _Key(NamedTuple):
    """The fields that identify one of a player's RunningTotal rows."""

    game: str
    audience_id: int | None
    is_overall: bool = False
    rival_id: int | None = None
    bot: str = ""


def update_totals(user_id: int) -> None:
    if _totals(user_id).filter(is_overall=True, is_stale=True).exists():
        _reset(user_id)
    ids = list(_untotalled_match_ids(user_id))
    for start in range(0, len(ids), BATCH_SIZE):
        _add_matches(user_id, ids[start : start + BATCH_SIZE])


def players_far_behind() -> list[int]:
    """Return the players who have played recently, and have many matches still to total."""
    lately = Seat.objects.filter(match__created_at__gte=timezone.now() - RECENTLY).values("user")
    backlogs = Seat.objects.filter(user__in=lately, is_totalled=False).values("user")
    long = backlogs.annotate(size=Count("pk")).filter(size__gte=LONG_BACKLOG)
    return list(long.values_list("user", flat=True))


def mark_stale_after_merge(*, guest_id: int, user_id: int) -> None:
    """Mark for rebuilding the totals of the account, and of everybody whom the guest has met."""
    # The guest's rows carry the mark over, since the account may have none of its own.
    _totals(guest_id).update(player=user_id, audience=user_id, is_stale=True)
    met = RunningTotal.objects.filter(Q(rival=guest_id) | Q(audience=guest_id)).values("player")
    RunningTotal.objects.filter(player__in=met, is_overall=True).update(is_stale=True)


@transaction.atomic
def _reset(user_id: int) -> None:
    lock_users(user_id)
    _totals(user_id).delete()
    Seat.objects.filter(user=user_id, is_totalled=True).update(is_totalled=False, listed_at=None)


@transaction.atomic
def _add_matches(user_id: int, match_ids: list[str]) -> None:
    # Lock the opponents too, so that none is deleted or merged between being read and totalled.
    lock_users(*set(Seat.objects.filter(match__in=match_ids).values_list("user", flat=True)))
    new = set(_untotalled_match_ids(user_id).filter(match__in=match_ids))
    counted = []
    for chain in chains_of(user_id, new):
        if played := played_match(chain, user_id):
            counted.append((chain[0], played))
        elif chain[-1].ended_at is None:
            new.discard(chain[0].id)
    _add_results(user_id, counted)
    seats = Seat.objects.filter(user=user_id)
    seats.filter(match__in=new).update(is_totalled=True)
    end = Subquery(Match.objects.filter(pk=OuterRef("match")).values("ended_at"))
    seats.filter(match__in=[first.id for first, _ in counted]).update(listed_at=end)


def _add_results(user_id: int, counted: list[tuple[MatchRow, PlayedMatch]]) -> None:
    results = [
        (*each, first.ended_at)
        for first, played in counted
        for each in _results_by_key(first, played)
    ]
    rivals = {key.rival_id for key, _, _ in results}
    touched = _totals(user_id).filter(Q(rival=None) | Q(rival__in=rivals))
    totals = {_Key(*(getattr(it, field) for field in _Key._fields)): it for it in touched}
    for key, result, at in results:
        assert at
        if key not in totals:
            totals[key] = RunningTotal(player_id=user_id, last_at=at, **key._asdict())
        total = totals[key]
        setattr(total, result, getattr(total, result) + 1)
        total.last_at = max(total.last_at, at)
    RunningTotal.objects.bulk_create(  # Many times faster than `bulk_update`.
        [totals[key] for key in {key for key, _, _ in results}],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["won", "drawn", "lost", "last_at"],
    )


def _results_by_key(first: MatchRow, played: PlayedMatch) -> Iterator[tuple[_Key, Result]]:
    """Yield each total that a match adds to. A hidden match counts once for each of its players."""
    people = [seat.user_id for seat in first.seats if seat.user_id]
    for audience in people if first.is_hidden else [None]:
        yield _Key(played.game, audience, is_overall=True), played.result
        for rival in played.rivals:
            if not rival.opponent.bot:
                yield _Key(played.game, audience, rival_id=rival.user_id), rival.result
        for opponent, result in played.results_by_opponent().items():
            if opponent.bot:
                yield _Key(played.game, audience, bot=opponent.bot), result


def _untotalled_match_ids(user_id: int) -> QuerySet[Seat, str]:
    seats = Seat.objects.filter(user=user_id, is_totalled=False)
    return seats.filter(match__status=Match.Status.OVER).order_by().values_list("match", flat=True)


def _totals(user_id: int) -> QuerySet[RunningTotal]:
    return RunningTotal.objects.filter(player=user_id)
