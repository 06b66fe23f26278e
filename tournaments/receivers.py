"""Update tournaments, ratings and prizes when a match, an account, a season or a place changes."""

from collections.abc import Callable, Collection
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from games.matches.queries import first_match_id
from games.models import Match
from games.signals import contests_finished
from tournaments.models.leaderboards import Season
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import prizes
from tournaments.services.claims import forget_claims
from tournaments.services.ratings import rating_updates
from tournaments.services.ratings.rated_results import assign_stand_in
from tournaments.signals import places_changed
from tournaments.tasks import advance_soon, refresh_soon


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


@receiver(contests_finished)
def on_matches_finished(matches: Collection[Match], **_: Any) -> None:
    """Act on the results of rated or tournament matches, without waiting for the sweep."""
    for game in sorted({match.game for match in matches if match.rated}):
        rating_updates.mark_stale(game=game, only_adds=True)
        _call_on_commit(refresh_soon, game)
    if arranged := [first_match_id(m.pk) if m.settles_id else m.pk for m in matches if m.occasion]:
        tables = Table.objects.filter(match__in=arranged).order_by()
        for tournament_id in set(tables.values_list("tournament", flat=True)):
            _call_on_commit(advance_soon, tournament_id)


def _call_on_commit(queue: Callable[[Any], None], argument: object) -> None:
    transaction.on_commit(lambda: queue(argument), robust=True)
