"""Tables that nobody came to. A match in play is ended by its idle limit instead."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import uptime
from games.models import Match, Uptime
from games.services.changing import locked, save, tell_players

KEPT_FOR = timedelta(days=30)


def note_attendance(*, match_ids: Collection[str]) -> None:
    """A player is waiting at each of these tables."""
    if match_ids:
        Match.objects.filter(pk__in=match_ids).update(attended_at=timezone.now())


def tidy() -> None:
    now = timezone.now()
    for match_id in list(_abandoned(now).values_list("pk", flat=True)):
        with locked(match_id) as position:
            if not _abandoned(now).filter(pk=match_id).exists():
                continue
            position.match.status = Match.Status.CLOSED
            save(position)
        if earlier := position.match.rematch_of_id:  # Its players still see the offer.
            tell_players(earlier)
    Match.objects.filter(status=Match.Status.CLOSED, attended_at__lt=now - KEPT_FOR).delete()
    Uptime.objects.filter(seen_at__lt=(uptime.last_seen() or now) - KEPT_FOR).delete()


def _abandoned(now: datetime) -> QuerySet[Match]:
    return Match.objects.filter(
        Q(attended_at__lt=now - timedelta(seconds=settings.FMSF_OPEN_TABLE_WAITS))
        | Q(attended_at__lt=now - timedelta(seconds=settings.FMSF_QUICK_TABLE_WAITS), quick=True),
        status=Match.Status.OPEN,
    )
