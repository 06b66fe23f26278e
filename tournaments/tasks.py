from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Match
from tournaments.models import Leaderboard, Table, Tournament
from tournaments.services import leaderboards, running


@shared_task
def advance_tournament(tournament_id: int) -> None:
    running.advance(tournament_id=tournament_id)
    _refresh_stale_leaderboards()


@shared_task
def refresh_leaderboard(game: str) -> None:
    leaderboards.refresh(game=game)


@shared_task
def sweep() -> None:
    """Starts tournaments on time, and finds whatever work a lost task left undone."""
    ended = Table.objects.filter(ending="", match__status=Match.Status.OVER)
    decided = ended.exclude(match__sudden_death__status=Match.Status.PLAYING)
    due = Tournament.objects.filter(
        Q(status=Tournament.Status.REGISTERING, starts_at__lte=timezone.now())
        | Q(pk__in=decided.values("tournament"))
    )
    for pk in due.values_list("pk", flat=True):
        advance_tournament.delay(pk)
    _refresh_stale_leaderboards()


def follow_match(match: Match, **_: Any) -> None:
    """Hears of every finished match, and moves its tournament on without waiting for the sweep."""
    while match.settles:
        match = match.settles
    if table := Table.objects.filter(match=match).first():
        transaction.on_commit(lambda: advance_tournament.delay(table.tournament_id), robust=True)


def _refresh_stale_leaderboards() -> None:
    for game in Leaderboard.objects.filter(is_stale=True).values_list("game", flat=True):
        refresh_leaderboard.delay(game)
