"""What the boards and the prizes follow, besides results."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_delete, post_save

from tournaments.leaderboards.services import refresh
from tournaments.models.seasons import Season
from tournaments.models.tournaments import Tournament
from tournaments.services import prizes
from tournaments.signals import places_changed


def connect() -> None:
    places_changed.connect(_follow_places)
    post_save.connect(_follow_account, settings.AUTH_USER_MODEL)
    post_delete.connect(_follow_account, settings.AUTH_USER_MODEL)
    post_save.connect(_follow_season, Season)
    post_delete.connect(_follow_season, Season)


def _follow_places(tournament: Tournament, **_: Any) -> None:
    prizes.follow_places(tournament)
    # It may be a claim, which puts a walk-up's results under their name.
    refresh.mark_stale(game=tournament.game)


def _follow_account(
    instance: Any, created: bool = False, update_fields: Collection[str] | None = None, **_: Any
) -> None:
    """Ranks close up behind an account that is suspended or deleted."""
    may_matter = update_fields is None or "is_active" in update_fields
    if may_matter and not created and not instance.is_guest:
        transaction.on_commit(refresh.mark_all_stale, robust=True)


def _follow_season(**_: Any) -> None:
    refresh.mark_all_stale()
