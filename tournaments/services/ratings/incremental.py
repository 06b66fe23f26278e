"""Going on from the last refresh of a leaderboard, without reading the earlier results again.

That holds while results have only been added, and each has ended later than all before it.
"""

import uuid
from copy import deepcopy
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.utils import timezone

from tournaments.models.leaderboards import Leaderboard
from tournaments.models.seasons import Season
from tournaments.services.ratings.rated_results import (
    DatedResult,
    Watermark,
    count_until,
    dated_results,
)
from tournaments.services.ratings.replay import Replay

MAX_NEW_RESULTS = 5000
"""More than this are replayed in turns."""

_KEPT_FOR = timedelta(days=1)
"""From the last time that every result was read."""


@dataclass
class Replays:
    """A season that has all the results shares the replay of all time."""

    ever: Replay
    seasons: dict[str, Replay]


@dataclass
class Progress:
    replays: Replays
    mark: Watermark
    rewrites: int
    lapses_at: float
    writer: uuid.UUID | None = None
    """The refresh that wrote its lines."""

    @classmethod
    def begun(cls, board: Leaderboard, replays: Replays, mark: Watermark) -> "Progress":
        return cls(replays, mark, board.rewrites, (timezone.now() + _KEPT_FOR).timestamp())

    def keep(self, board: Leaderboard) -> None:
        self.writer = board.writer
        cache.set(_key(board), self, self.lapses_at - timezone.now().timestamp())


def group_by_season(results: list[DatedResult]) -> dict[str, list[DatedResult]]:
    """The results of each year that has any, and of each of the owner's seasons."""
    years = [Season.of_year(year) for year in sorted({int(day[:4]) for day, _ in results})]
    within = {}
    for season in [*years, *Season.objects.all()]:
        first, last = season.first_day.isoformat(), season.last_day.isoformat()
        within[season.slug] = [dated for dated in results if first <= dated.day <= last]
    return within


def resume(board: Leaderboard, mark: Watermark) -> tuple[Progress, list[str]] | None:
    """The progress up to `mark`, and the seasons that changed. None if all has to be read again."""
    progress: Progress | None = cache.get(_key(board))
    if not progress or (progress.writer, progress.rewrites) != (board.writer, board.rewrites):
        return None
    before = progress.mark
    if mark.results - before.results > MAX_NEW_RESULTS:
        return None
    news = dated_results(board.game, before.at, mark.at)
    # Counted last, so that a latecomer which is in `mark` cannot go unnoticed.
    if count_until(board.game, before.at) != before.results:
        return None
    if _has_lost_a_player(progress.replays.ever):
        return None
    progress.mark = mark
    return progress, _take_in(progress.replays, news)


def _has_lost_a_player(ever: Replay) -> bool:
    """A deleted account's results are read under a stand-in, which would pass for a newcomer."""
    members = get_user_model().objects.filter(is_guest=False).values_list("pk", flat=True)
    return not set(members).issuperset(ever.histories)


def _take_in(replays: Replays, news: list[DatedResult]) -> list[str]:
    ever, seasons = replays.ever, replays.seasons
    within = {slug: results for slug, results in group_by_season(news).items() if results}
    for slug, so_far in seasons.items():
        if so_far is ever and len(within.get(slug, [])) < len(news):
            seasons[slug] = Replay(deepcopy(ever.skills))
    for dated in news:
        ever.take(dated, with_histories=True)
    for slug, results in within.items():
        if (so_far := seasons.setdefault(slug, Replay())) is not ever:
            for dated in results:
                so_far.take(dated)
    return list(within)


def _key(board: Leaderboard) -> str:
    return f"progress:{board.game}:{timezone.get_default_timezone_name()}"
