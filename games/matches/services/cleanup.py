"""Close abandoned tables and matches, and delete old rows."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.matches import downtime
from games.matches.services.changes import begin_change, retry_when_stale, save
from games.matches.services.endings import call_off
from games.models import Contact, Match, Uptime

KEPT_FOR = timedelta(days=30)
CONTACTS_KEPT_FOR = timedelta(days=3)
GRACE_AFTER_OUTAGE = timedelta(seconds=30)
"""Nothing is closed this soon after a start, a sleep or a clock step, so players can return."""


def mark_attended(*, match_ids: Collection[str]) -> None:
    """Record that a player is at each of these tables now. That is no part of a position."""
    Match.objects.filter(pk__in=match_ids).update(attended_at=timezone.now())


def clean_up() -> None:
    now = timezone.now()
    # The system clock may have stepped back.
    Match.objects.filter(
        status=Match.Status.OPEN, attended_at__gt=now + downtime.HEARTBEAT_INTERVAL
    ).update(attended_at=now)
    if not downtime.downtime_since(now - GRACE_AFTER_OUTAGE):
        _close_abandoned_tables(now)
        _close_deserted_matches(now)
    Match.objects.filter(status=Match.Status.CLOSED, attended_at__lt=now - KEPT_FOR).delete()
    Uptime.objects.filter(seen_at__lt=(downtime.last_seen() or now) - KEPT_FOR).delete()
    Contact.objects.filter(heard_at__lt=now - CONTACTS_KEPT_FOR).delete()


def _close_deserted_matches(now: datetime) -> None:
    """Abort long-deserted matches. On a site that hears from nobody, no time limit ends them."""
    long_ago = now - timedelta(seconds=settings.FMSF_DESERTED_MATCH_SECONDS)
    deserted = Match.objects.filter(
        status=Match.Status.PLAYING, attended_at__lt=long_ago, turn_began_at__lt=long_ago
    )
    for match_id in list(deserted.values_list("pk", flat=True)):
        if deserted.filter(pk=match_id).exists():  # Still, since the list may be long.
            call_off(match_id=match_id)


def _close_abandoned_tables(now: datetime) -> None:
    abandoned = Match.objects.filter(
        Q(attended_at__lt=now - timedelta(seconds=settings.FMSF_OPEN_TABLE_SECONDS))
        | Q(attended_at__lt=now - timedelta(seconds=settings.FMSF_QUICK_TABLE_SECONDS), quick=True),
        status=Match.Status.OPEN,
    )
    for match_id in list(abandoned.values_list("pk", flat=True)):
        _close(match_id, if_among=abandoned)


@retry_when_stale
def _close(match_id: str, *, if_among: QuerySet[Match]) -> None:
    change = begin_change(match_id)
    if if_among.filter(pk=match_id).exists():
        change.after.match.status = Match.Status.CLOSED
        save(change)
