"""The lines of each leaderboard, and the chart of a player's rating over time."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from binder.models.collections import Collector, Copy
from fmsf_site.core.pagination import LazyList
from tournaments.models.leaderboards import HistoryPoint, Season, SeasonStanding, Standing
from tournaments.models.tournaments import Tournament
from tournaments.services.digests import digest
from tournaments.services.ratings.rated_results import results_at
from tournaments.services.ratings.rating_updates import ranked_lines
from tournaments.services.ratings.replay import replay
from tournaments.systems.rating_formula import Skill

CHART_SIZE = 1000
"""The side of the SVG's square, which the page then stretches."""
_CHART_AXIS_STEP = 50
_CACHE_SECONDS = 60 * 60

_Line = TypeVar("_Line")


class LazyBoard(LazyList[_Line]):
    """A leaderboard that holds users' ids, best first, and loads only the lines that are shown."""

    def __init__(self, order: list[int], read: Callable[[list[int]], list[_Line]]) -> None:
        super().__init__(count=lambda: len(order), read=lambda page: read(order[page]))
        self._order = order

    def find(self, user_id: int | None) -> tuple[_Line | None, int]:
        if user_id is None or user_id not in self._order:
            return None, 0
        ahead = self._order.index(user_id)
        return next(iter(self[ahead : ahead + 1]), None), ahead


def seasons() -> list[Season]:
    """Return this year, the years with results, and the owner's begun seasons, latest first."""
    today = timezone.localdate(timezone=timezone.get_default_timezone())
    slugs = SeasonStanding.objects.order_by().values_list("season", flat=True).distinct()
    years = {today.year, *(int(slug) for slug in slugs if slug.isdigit())}
    begun = [*Season.objects.filter(first_day__lte=today), *map(Season.of_year, years)]
    return sorted(begun, key=lambda season: season.first_day, reverse=True)


def season_or_404(slug: str) -> Season | None:
    """Return the season with this slug. An empty slug means all time, and gives None."""
    if not slug:
        return None
    if found := next((season for season in seasons() if season.slug == slug), None):
        return found
    raise Http404


def ratings(game: str, season: Season | None = None) -> QuerySet[Any]:
    """Return a game's lines. A suspended player's rank is a gap until the next refresh."""
    lines: QuerySet[Any] = (
        SeasonStanding.objects.filter(season=season.slug)
        if season
        else Standing.objects.defer("history")
    )
    listed = lines.filter(leaderboard__game=game, user__is_active=True)
    return listed.select_related("user").order_by("rank", "user_id")


def event_board(tournament: Tournament) -> LazyBoard[Standing]:
    """Return ratings computed from this tournament's results alone."""
    lines = _event_lines(tournament)

    def read(user_ids: list[int]) -> list[Standing]:
        users = get_user_model().objects.in_bulk(user_ids)
        return [Standing(user=users[pk], **lines[pk]) for pk in user_ids if pk in users]

    return LazyBoard(sorted(lines, key=lambda user_id: lines[user_id]["rank"]), read)


def _event_lines(tournament: Tournament) -> dict[int, dict[str, Any]]:
    """Return each user's figures. They are cached with a hash of their inputs, so never stale."""
    columns = ["user", "user__is_active", "user__is_guest", "stand_in", "pk"]
    entrants = list(tournament.entrants.order_by("pk").values_list(*columns))
    token = digest((tournament.version, tournament.rated, tournament.record, entrants))
    lines: dict[int, dict[str, Any]]
    cached_token, lines = cache.get(key := f"event-lines:{tournament.pk}", ("", {}))
    if cached_token != token:
        skills = replay(f"event:{tournament.pk}", results_at(tournament)).skills
        lines = ranked_lines(skills, {user_id for user_id, is_active, *_ in entrants if is_active})
        cache.set(key, (token, lines), _CACHE_SECONDS)
    return lines


def rated_tournaments(game: str) -> QuerySet[Tournament]:
    begun = [Tournament.Status.RUNNING, Tournament.Status.FINISHED]
    return Tournament.objects.filter(game=game, rated=True, status__in=begun).defer("record")


class CollectorLine(NamedTuple):
    rank: int
    user_id: int
    name: str
    different: int
    copies: int


def collectors_board() -> LazyBoard[CollectorLine]:
    """Rank collectors by their different cards, and then by their copies."""
    fans = Collector.objects.filter(on_board=True, user__is_active=True, user__is_guest=False)
    owned = Copy.objects.won().filter(owner__in=fans.values("user")).values_list("owner")
    counted = owned.annotate(different=Count("character", distinct=True), copies=Count("*"))
    totals: dict[int, Any] = dict.fromkeys(sorted(fans.values_list("user", flat=True)), (0, 0))
    totals |= {owner: (different, copies) for owner, different, copies in counted}
    order = sorted(totals, key=totals.__getitem__, reverse=True)
    ascending = sorted(totals.values())

    def read(user_ids: list[int]) -> list[CollectorLine]:
        users = get_user_model().objects.filter(pk__in=user_ids)
        names = dict(users.values_list("pk", "username"))
        return [
            CollectorLine(
                len(order) - bisect_right(ascending, totals[pk]) + 1, pk, names[pk], *totals[pk]
            )
            for pk in user_ids
            if pk in names
        ]

    return LazyBoard(order, read)


def find_line(lines: QuerySet[Any] | LazyBoard[Any], user_id: int | None) -> tuple[Any, int]:
    """Return a user's line on a board, or None, and how many lines come before it."""
    if isinstance(lines, LazyBoard):
        return lines.find(user_id)
    if user_id is None or (mine := lines.filter(user_id=user_id).first()) is None:
        return None, 0
    ahead = Q(rank__lt=mine.rank) | Q(rank=mine.rank, user_id__lt=user_id)
    return mine, lines.filter(ahead).count()


class Chart(NamedTuple):
    line: str
    """The points of an SVG polyline. Each match is a step to the right."""
    top: int
    middle: int
    bottom: int
    start: int
    latest: HistoryPoint
    first_day: date
    last_day: date


def chart_of(history: Sequence[HistoryPoint]) -> Chart | None:
    if not history:
        return None
    start, last = Skill().rating, history[-1]
    points = [(0, start), *((step.played, step.rating) for step in history)]
    bottom = min(rating for _, rating in points) // _CHART_AXIS_STEP * _CHART_AXIS_STEP
    top = (max(rating for _, rating in points) // _CHART_AXIS_STEP + 1) * _CHART_AXIS_STEP
    line = " ".join(
        f"{CHART_SIZE * played // last.played},{CHART_SIZE * (top - rating) // (top - bottom)}"
        for played, rating in points
    )
    days = (date.fromisoformat(point.day) for point in (history[0], last))
    return Chart(line, top, (top + bottom) // 2, bottom, start, last, *days)
