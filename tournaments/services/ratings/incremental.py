"""Update ratings from the last refresh's checkpoint, without reading earlier results again.

That is valid only while results have just been added, each ending later than all before it.
"""

import uuid
from copy import deepcopy
from dataclasses import dataclass, field

from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.utils import timezone

from tournaments.models.leaderboards import Leaderboard, Season
from tournaments.services.ratings.rated_results import (
    DatedResult,
    Watermark,
    count_until,
    dated_results,
)
from tournaments.services.ratings.replay import Replay

MAX_NEW_RESULTS = 5000
"""With more than this, a full replay runs instead, since that can be split into turns."""

_CACHE_SECONDS = 24 * 60 * 60
"""Counted from the last time that every result was read."""


@dataclass
class Checkpoint:
    """The replays as of a watermark, cached from one refresh to the next."""

    all_time: Replay
    seasons: dict[str, Replay]
    """A season that has every result shares the `all_time` replay."""
    watermark: Watermark
    rewrites: int
    expires_at: float = field(default_factory=lambda: timezone.now().timestamp() + _CACHE_SECONDS)
    writer: uuid.UUID | None = None
    """The id of the refresh that stored its lines."""

    def save(self, board: Leaderboard) -> None:
        self.writer = board.writer
        cache.set(_key(board), self, self.expires_at - timezone.now().timestamp())


def group_by_season(results: list[DatedResult]) -> dict[str, list[DatedResult]]:
    """Group results by slug, for each year that has any and each of the owner's seasons."""
    years = [Season.of_year(year) for year in sorted({int(day[:4]) for day, _ in results})]
    within = {}
    for season in [*years, *Season.objects.all()]:
        first, last = season.first_day.isoformat(), season.last_day.isoformat()
        within[season.slug] = [dated for dated in results if first <= dated.day <= last]
    return within


def resume(board: Leaderboard, watermark: Watermark) -> tuple[Checkpoint, list[str]] | None:
    """Advance the cached checkpoint to `watermark`, and return it with the seasons that changed.

    Return None if every result has to be read again.
    """
    checkpoint: Checkpoint | None = cache.get(_key(board))
    if not checkpoint or (checkpoint.writer, checkpoint.rewrites) != (board.writer, board.rewrites):
        return None
    before = checkpoint.watermark
    if watermark.results - before.results > MAX_NEW_RESULTS:
        return None
    new_results = dated_results(board.game, before.at, watermark.at)
    # Counted last, so that a backdated result within `watermark` cannot go unnoticed.
    if count_until(board.game, before.at) != before.results:
        return None
    if _has_lost_a_player(checkpoint.all_time):
        return None
    checkpoint.watermark = watermark
    return checkpoint, _apply_results(checkpoint, new_results)


def _has_lost_a_player(all_time: Replay) -> bool:
    """Whether a rated account has been deleted. Its stand-in would be taken for a newcomer."""
    members = get_user_model().objects.filter(is_guest=False).values_list("pk", flat=True)
    return not set(members).issuperset(all_time.histories)


def _apply_results(checkpoint: Checkpoint, new_results: list[DatedResult]) -> list[str]:
    all_time, seasons = checkpoint.all_time, checkpoint.seasons
    within = {slug: results for slug, results in group_by_season(new_results).items() if results}
    for slug, season_replay in seasons.items():
        if season_replay is all_time and len(within.get(slug, [])) < len(new_results):
            seasons[slug] = Replay(deepcopy(all_time.skills))
    for dated in new_results:
        all_time.apply(dated, with_histories=True)
    for slug, results in within.items():
        if (season_replay := seasons.setdefault(slug, Replay())) is not all_time:
            for dated in results:
                season_replay.apply(dated)
    return list(within)


def _key(board: Leaderboard) -> str:
    return f"rating-checkpoint:{board.game}:{timezone.get_default_timezone_name()}"
