"""Repeating tournaments. When one reaches its start time, the next of its series is created."""

import calendar
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from binder.models.log import Deed
from binder.services import log
from games.availability import hidden_games
from tournaments.models.tournaments import Recurrence, Tournament
from tournaments.services import clones

Every = Recurrence.Every


def set_recurrence(*, tournament: Tournament, every: str) -> None:
    """Repeat a locked tournament, counting from its start. An empty `every` ends the series."""
    if not every:
        Recurrence.objects.filter(tournament=tournament).delete()
        return
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    when = {"first_day": start.date(), "latest_day": start.date(), "time": start.time()}
    Recurrence.objects.update_or_create(tournament=tournament, defaults={"every": every, **when})


def due() -> QuerySet[Recurrence]:
    """Return the series that need a next tournament. One rests while its game is switched off."""
    is_open = Q(tournament__status=Tournament.Status.REGISTERING)
    offered = Recurrence.objects.exclude(tournament__game__in=hidden_games())
    return offered.filter(~is_open | Q(tournament__starts_at__lte=timezone.now()))


@transaction.atomic
def create_next(*, tournament_id: int) -> Tournament | None:
    """Create the next tournament if it is due. Safe to repeat, since the recurrence moves to it."""
    latest = Tournament.objects.select_for_update().filter(pk=tournament_id).first()
    recurrence = due().filter(tournament=tournament_id).first()
    if latest is None or recurrence is None:
        return None
    day, starts_at = next_start(recurrence, ZoneInfo(latest.time_zone))
    tournament = clones.unsaved_copy(latest)
    tournament.slug, tournament.starts_at = clones.unique_slug(latest.name, f"-{day}"), starts_at
    tournament.save()
    clones.copy_organizers_and_prizes(source=latest, to=tournament)
    recurrence.tournament, recurrence.latest_day = tournament, day
    recurrence.save()
    what = f"{tournament}: the next of its series, on {day:%d %B %Y}"
    log.record(user_id=None, who="The site", kind=Deed.Kind.ADDED, what=what)
    return tournament


def next_start(recurrence: Recurrence, zone: ZoneInfo) -> tuple[date, datetime]:
    """Return the series' next day and start time, skipping days missed while the site was down.

    A time that the clocks skip becomes an hour later. Of a time that they repeat, the first is
    used.
    """
    starts = (
        (day, datetime.combine(day, recurrence.time, zone).astimezone(UTC))
        for day in _days(recurrence.first_day, recurrence.every)
        if day > recurrence.latest_day
    )
    return next((day, start) for day, start in starts if start > timezone.now())


def _days(first: date, every: str) -> Iterator[date]:
    for step in count(1):
        if every in (Every.WEEK, Every.FORTNIGHT):
            yield first + timedelta(weeks=step * (2 if every == Every.FORTNIGHT else 1))
            continue
        years, month = divmod(first.month - 1 + step, 12)
        month_start = date(first.year + years, month + 1, 1)
        _, length = calendar.monthrange(month_start.year, month_start.month)
        days = [month_start + timedelta(days=n) for n in range(length)]
        index = first.day - 1
        if every == Every.MONTH_BY_WEEKDAY:
            days, index = [day for day in days if day.weekday() == first.weekday()], index // 7
        yield days[min(index, len(days) - 1)]  # Not every month has a 31st, or a fifth Saturday.
