"""Update tournaments, ratings and prizes when a match, an account, a season or a place changes."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from games.models import Match
from games.signals import contest_finished
from tournaments.models.leaderboards import Season
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import prizes
from tournaments.services.claims import forget_claims
from tournaments.services.ratings import rating_updates
from tournaments.services.ratings.rated_results import assign_stand_in
from tournaments.signals import places_changed
from tournaments.tasks import advance_tournament, refresh_leaderboard


@receiver(places_changed)
def on_places_changed(tournament: Tournament, **_: Any) -> None:
    prizes.sync_awards(tournament)
    # The cause may be a claim, which puts a walk-up's results under their name.
    rating_updates.mark_stale(game=tournament.game)


@receiver([post_save, post_delete], sender=settings.AUTH_USER_MODEL)
def on_account_changed(
    instance: Any, created: bool = False, update_fields: Collection[str] | None = None, **_: Any
) -> None:
    """Rank again, so that a suspended or deleted account leaves no gap."""
    may_matter = update_fields is None or "is_active" in update_fields
    if may_matter and not created and not instance.is_guest:
        transaction.on_commit(rating_updates.mark_all_stale, robust=True)


@receiver([post_save, post_delete], sender=Season)
def on_season_changed(**_: Any) -> None:
    rating_updates.mark_all_stale()


@receiver(pre_delete, sender=settings.AUTH_USER_MODEL)
def on_account_deleted(instance: Any, **_: Any) -> None:
    forget_claims(instance.pk)
    assign_stand_in(instance)


@receiver(contest_finished)
def on_match_finished(match: Match, **_: Any) -> None:
    """Act on the result of a rated or tournament match, without waiting for the sweep."""
    while match.settles:
        match = match.settles
    if match.rated:
        rating_updates.mark_stale(game=match.game, only_adds=True)
        transaction.on_commit(lambda: refresh_leaderboard.delay(match.game), robust=True)
    elif table := Table.objects.filter(match=match).first():
        transaction.on_commit(lambda: advance_tournament.delay(table.tournament_id), robust=True)
