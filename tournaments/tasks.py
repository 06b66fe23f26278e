import logging

from celery import shared_task
from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import Match
from tournaments.models.leaderboards import Leaderboard
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, attendance, prizes, recurrences
from tournaments.services.ratings import rating_updates

logger = logging.getLogger(__name__)

QUEUED_SECONDS = 2
"""How long one queued task stands in for later ones. The sweep, as frequent, covers a lost one."""
MANY_TABLES = 16
"""With more tables in play than this, results wait for up to `QUEUED_SECONDS`, to come in together.

Each change holds the write lock, and makes the tournament's pages render again.
"""


def advance_soon(tournament_id: int) -> None:
    """Queue `advance_tournament`, unless that was just done: one takes in every finished match."""
    if cache.add(f"advance-queued:{tournament_id}", True, QUEUED_SECONDS):
        advance_tournament.delay(tournament_id)


def refresh_soon(game: str) -> None:
    """Queue `refresh_leaderboard`, unless that was just done. The sweep takes up the rest."""
    if cache.add(f"refresh-queued:{game}", True, QUEUED_SECONDS):
        refresh_leaderboard.delay(game)


@shared_task
def advance_tournament(tournament_id: int) -> None:
    if Table.objects.filter(tournament=tournament_id, ending="").count() <= MANY_TABLES:
        cache.delete(f"advance-queued:{tournament_id}")  # First, so that no ending is missed.
    advance.advance(tournament_id=tournament_id)
    for game in _stale_leaderboards():
        refresh_soon(game)


@shared_task
def refresh_leaderboard(game: str) -> None:
    rating_updates.refresh_throttled(game=game)


@shared_task
def settle_prizes(tournament_id: int) -> None:
    prizes.settle(tournament_id=tournament_id)


@shared_task
def sweep() -> None:
    """Start tournaments on time, and queue whatever work a lost task left undone."""
    # A subquery, because with a join the database might scan every match ever played.
    is_over = Exists(Match.objects.filter(pk=OuterRef("match"), status=Match.Status.OVER))
    ended = Table.objects.filter(is_over, ending="", match__isnull=False)
    decided = ended.exclude(match__sudden_death__status=Match.Status.PLAYING)
    due = Tournament.objects.filter(
        Q(status=Tournament.Status.REGISTERING, unattended=True, starts_at__lte=timezone.now())
        | Q(pk__in=decided.values("tournament"))
        | Q(pk__in=attendance.deserted_tournaments())
    )
    for pk in due.order_by().values_list("pk", flat=True):
        advance_tournament.delay(pk)
    for pk in prizes.unsettled().values_list("pk", flat=True):
        settle_prizes.delay(pk)
    for game in _stale_leaderboards():
        refresh_leaderboard.delay(game)


@shared_task
def continue_series() -> None:
    for pk in list(recurrences.due().values_list("tournament", flat=True)):
        try:
            recurrences.create_next(tournament_id=pk)
        except Exception:  # One series must not hold up the others.
            logger.exception("The series of tournament %s could not go on.", pk)


def _stale_leaderboards() -> list[str]:
    return list(Leaderboard.objects.filter(is_stale=True).values_list("game", flat=True))
