from collections.abc import Iterable

from django.db.models import Prefetch, QuerySet

from tournaments.models import Entrant, Side, Standing, Table, Tournament
from tournaments.systems import single
from tournaments.systems.results import Result


def current_tournaments() -> QuerySet[Tournament]:
    current = [Tournament.Status.REGISTERING, Tournament.Status.RUNNING]
    return Tournament.objects.filter(status__in=current).order_by("starts_at")


def past_tournaments() -> QuerySet[Tournament]:
    champions = Entrant.objects.filter(place=1).select_related("user")
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    return finished.prefetch_related(Prefetch("entrants", champions, to_attr="champions"))


def tables_of(tournament: Tournament) -> QuerySet[Table]:
    sides = Prefetch("sides", Side.objects.select_related("entrant__user"))
    return tournament.tables.prefetch_related(sides)


def entrants_of(tournament: Tournament) -> list[Entrant]:
    """In seed order, once the tournament has begun."""
    return list(tournament.entrants.select_related("user"))


def bracket_of(entrants: list[Entrant], tables: Iterable[Table]) -> single.Bracket[Entrant]:
    results = [
        Result(
            seats=tuple(side.entrant for side in table.sides.all()),
            winners=tuple(side.entrant for side in table.sides.all() if side.won),
        )
        for table in tables
        if table.ending
    ]
    return single.bracket(entrants, results)


def standings_of(game: str) -> QuerySet[Standing]:
    return Standing.objects.filter(leaderboard__game=game).select_related("user")
