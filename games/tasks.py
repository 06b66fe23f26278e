from datetime import timedelta

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from games.matches import downtime
from games.matches.services import cleanup
from games.matches.services.ticks import advance
from games.models import Match
from games.profiles import totals

ROOMS_FIRST = timedelta(seconds=0.5)
"""A busy room gets this long to act by itself, or the sweep would double its work."""


@shared_task
def advance_match(match_id: str) -> None:
    advance(match_id=match_id)


@shared_task
def sweep() -> None:
    """Advance every match that is due.

    A web process does this itself for a match to which it has a socket. This covers the rest.
    """
    now = timezone.now()
    # A worker may outlive the web processes. Nothing falls due while nobody can move.
    due = Q(due_at__lte=min(downtime.last_seen() or now, now - ROOMS_FIRST))
    # These turns began in the future, because the system clock has stepped back.
    ahead = Q(turn_began_at__gt=now + downtime.HEARTBEAT_INTERVAL)
    matches = Match.objects.filter(due | ahead, status=Match.Status.PLAYING)
    for match_id in matches.order_by().values_list("pk", flat=True):
        advance_match.delay(match_id)


@shared_task
def tidy() -> None:
    cleanup.clean_up()


@shared_task
def total_up() -> None:
    """Queue an update of the profile totals of each player who has many new matches."""
    for user_id in totals.players_far_behind():
        catch_up.delay(user_id)


@shared_task
def catch_up(user_id: int) -> None:
    """Update one player's profile totals."""
    totals.update_totals(user_id)
