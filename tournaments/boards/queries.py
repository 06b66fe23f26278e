from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from binder.models import Collector, Copy
from tournaments.models import Season, SeasonStanding, Standing, Tournament
from tournaments.services.leaderboards import lines_of
from tournaments.services.rated_results import results_at
from tournaments.services.replaying import Step, replay
from tournaments.systems.ranking import shared_places


def seasons() -> list[Season]:
    """This year, the years with results, and the owner's seasons that have begun. Latest first."""
    today = timezone.localdate(timezone=timezone.get_default_timezone())
    slugs = SeasonStanding.objects.order_by().values_list("season", flat=True).distinct()
    years = {today.year, *(int(slug) for slug in slugs if slug.isdigit())}
    begun = [*Season.objects.filter(first_day__lte=today), *map(Season.of_year, years)]
    return sorted(begun, key=lambda season: season.first_day, reverse=True)


def season_named(slug: str) -> Season | None:
    """None stands for all time."""
    if not slug:
        return None
    if found := next((season for season in seasons() if season.slug == slug), None):
        return found
    raise Http404


def ratings(game: str, season: Season | None = None) -> QuerySet[Any]:
    """A suspended player goes at once, and the ranks close up at the next refresh."""
    lines: QuerySet[Any] = (
        SeasonStanding.objects.filter(season=season.slug)
        if season
        else Standing.objects.defer("history")
    )
    listed = lines.filter(leaderboard__game=game, user__is_active=True)
    return listed.select_related("user").order_by("rank", "user_id")


def ratings_at(tournament: Tournament) -> list[Standing]:
    """From this tournament's results alone. They are few, so its lines are never stored."""
    skills = replay(f"event:{tournament.pk}", results_at(tournament)).skills
    entered = get_user_model().objects.filter(entries__tournament=tournament, is_active=True)
    users = {user.pk: user for user in entered}
    lines = lines_of(skills, set(users))
    board = [Standing(user=users[user_id], **line) for user_id, line in lines.items()]
    return sorted(board, key=lambda line: line.rank)


def rated_tournaments(game: str) -> QuerySet[Tournament]:
    begun = [Tournament.Status.RUNNING, Tournament.Status.FINISHED]
    return Tournament.objects.filter(game=game, rated=True, status__in=begun).defer("record")


def history_of(standing: Standing) -> list[Step]:
    return [Step(*step) for step in standing.history]


class CollectorLine(NamedTuple):
    rank: int
    user_id: int
    name: str
    different: int
    copies: int


def collectors() -> list[CollectorLine]:
    """The most different cards first, and among equals the most copies."""
    fans = Collector.objects.filter(on_board=True, user__is_active=True, user__is_guest=False)
    names = dict(fans.order_by("user_id").values_list("user_id", "user__username"))
    piles = Copy.objects.won().filter(owner__in=fans.values("user")).values_list("owner")
    counted = piles.annotate(Count("character", distinct=True), Count("pk"))
    counts = {owner: (different, copies) for owner, different, copies in counted}
    merits: dict[int, Any] = {user_id: counts.get(user_id, (0, 0)) for user_id in names}
    return sorted(
        CollectorLine(rank, user_id, names[user_id], *merits[user_id])
        for user_id, rank in shared_places(merits).items()
    )


def find(lines: QuerySet[Any] | list[Any], user_id: int | None) -> tuple[Any, int]:
    """A user's line on a board, or None, and how many lines come before it."""
    if isinstance(lines, list):
        found = ((line, n) for n, line in enumerate(lines) if line.user_id == user_id)
        return next(found, (None, 0))
    if user_id is None or (mine := lines.filter(user_id=user_id).first()) is None:
        return None, 0
    ahead = Q(rank__lt=mine.rank) | Q(rank=mine.rank, user_id__lt=user_id)
    return mine, lines.filter(ahead).count()
