"""The results that ratings come from: those of tournaments, and those of rated tables.

They are read as bare values, since making a model of each row would take most of a rebuild's time.
"""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from games.models import ABORTED, Departure, Match, Seat
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.systems.results import Result

Player = int | str
"""A user's id, or a stand-in for a walk-up or a deleted account."""

TimedResult = tuple[datetime, Result[Player]]

_A_GUEST = "guest"
"""The stand-in of a deleted guest, whose results never counted."""


class DatedResult(NamedTuple):
    day: str
    """In the site's time zone, in the ISO form."""
    result: Result[Player]


def rated_results(game: str) -> list[Result[Player]]:
    return [result for _, result in dated_results(game)]


class Watermark(NamedTuple):
    """When the latest table or match of a game ended, and how many had by then."""

    at: datetime
    results: int


def dated_results(
    game: str, after: datetime | None = None, until: datetime | None = None
) -> list[DatedResult]:
    tables, matches = Table.objects.filter(tournament__game=game), _rated_matches(game)
    if after:
        tables = tables.filter(finished_at__gt=after)
        matches = Match.objects.filter(pk__in=_with_their_runs(matches.filter(ended_at__gt=after)))
    timed = [*_from_tournaments(tables), *_from_rated_tables(matches)]
    return _in_order(
        [it for it in timed if (not after or after < it[0]) and (not until or it[0] <= until)]
    )


def latest_watermark(game: str) -> Watermark:
    ends = [
        _played(Table.objects.filter(tournament__game=game)).aggregate(at=Max("finished_at")),
        _rated_matches(game).aggregate(at=Max("ended_at")),
    ]
    at = max((end["at"] for end in ends if end["at"]), default=datetime.fromtimestamp(0, UTC))
    return Watermark(at, count_until(game, at))


def count_until(game: str, at: datetime) -> int:
    tables = _played(Table.objects.filter(tournament__game=game, finished_at__lte=at))
    return tables.count() + _rated_matches(game).filter(ended_at__lte=at).count()


def results_at(tournament: Tournament) -> list[DatedResult]:
    return _in_order([*_from_tournaments(tournament.tables.all())])


def assign_stand_in(instance: Any) -> None:
    """Hears of an account that is being deleted. Its results go on counting as one player's.

    Otherwise each would be a newcomer's, and every opponent's rating would change.
    """
    stand_in = _A_GUEST if instance.is_guest else uuid.uuid4().hex
    Seat.objects.filter(user=instance.pk, match__rated=True).update(stand_in=stand_in)
    Entrant.objects.filter(user=instance.pk).update(stand_in=stand_in)


def _in_order(timed: list[TimedResult]) -> list[DatedResult]:
    """The sort is stable, so results of the same instant stay in the order of their ids."""
    zone = timezone.get_default_timezone()
    return [
        DatedResult(at.astimezone(zone).date().isoformat(), result)
        for at, result in sorted(timed, key=itemgetter(0))
        if len(result.seats) > 1 and result.winners
    ]


def _played(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.filter(tournament__rated=True, ending=Table.Ending.PLAYED, struck=False)


def _rated_matches(game: str) -> QuerySet[Match]:
    return Match.objects.filter(game=game, rated=True)


def _with_their_runs(matches: QuerySet[Match]) -> set[str]:
    """The ids of these, of the ties that they settle, and of the sudden deaths that settle them."""
    found: set[str] = set()
    while True:
        kin = matches.order_by().values_list("pk", "settles", "sudden_death")
        if not (new := {pk for row in kin for pk in row if pk} - found):
            return found
        found |= new
        matches = Match.objects.filter(pk__in=new)


def _from_tournaments(tables: QuerySet[Table]) -> Iterator[TimedResult]:
    played = _played(tables)
    finished_at = dict(played.order_by().values_list("pk", "finished_at"))
    sides = Side.objects.filter(
        Q(entrant__user=None) | Q(entrant__user__is_guest=False), table__in=played, absent=False
    ).exclude(entrant__stand_in=_A_GUEST)
    rows = sides.order_by("table_id", "seat").values_list(
        "table_id", "entrant__user_id", "entrant__stand_in", "entrant_id", "won"
    )
    for table_id, table in groupby(rows, itemgetter(0)):
        won_by = {user or stand_in or f"entrant {pk}": won for _, user, stand_in, pk, won in table}
        winners = tuple(player for player, won in won_by.items() if won)
        if at := finished_at.get(table_id):  # Or else it came in between the two queries.
            yield at, Result(tuple(won_by), winners)


class _Sitter(NamedTuple):
    id: int
    user_id: int | None
    stand_in: str
    is_guest: bool | None
    bot: str
    departure: str

    @property
    def is_rated(self) -> bool:
        was_guest = self.is_guest or self.stand_in == _A_GUEST
        return not was_guest and self.departure != Departure.NO_SHOW


def _from_rated_tables(matches: QuerySet[Match]) -> Iterator[TimedResult]:
    fields = ["id", "settles_id", "ended_at", "ending", "winners", "scores"]
    # Before the seats, so that a match that is read as over has all its departures.
    rows = list(matches.order_by("pk").values_list(*fields, named=True))
    seats = Seat.objects.filter(match__in=matches).order_by("match_id", "number")
    sitters = defaultdict(list)
    of_a_sitter = ["pk", "user_id", "stand_in", "user__is_guest", "bot", "departure"]
    for row in seats.values_list("match_id", *of_a_sitter):
        sitters[row[0]].append(_Sitter._make(row[1:]))
    sudden_deaths = {match.settles_id: match for match in rows if match.settles_id}
    for first in rows:
        run = [first]
        while sudden_death := sudden_deaths.get(run[-1].id):
            run.append(sudden_death)
        is_decided = run[-1].ended_at and run[-1].ending != ABORTED
        # A bot that plays on for somebody who left does not save them from their loss.
        has_bot = any(seat.bot and not seat.departure for seat in sitters[first.id])
        if is_decided and not has_bot and not first.settles_id:
            yield run[-1].ended_at, _result_of(run, sitters)


def _result_of(run: list[Any], sitters: dict[str, list[_Sitter]]) -> Result[Player]:
    """One result for a match and its sudden deaths."""
    everyone = leaders = sitters[run[0].id]
    for match in run:
        stayed = [number for number, seat in enumerate(sitters[match.id]) if not seat.departure]
        winners = [number for number in match.winners if number in stayed]
        if match.winners and not winners:  # A bot has won for somebody who left.
            best = max((match.scores[number] for number in stayed), default=0)
            winners = [number for number in stayed if match.scores[number] == best]
        won = [leaders[number] for number in winners]
        # The tied seats sit down to sudden death in their old order.
        leaders = [leaders[number] for number in match.winners]
    return Result(_players(everyone), _players(won))


def _players(seats: list[_Sitter]) -> tuple[Player, ...]:
    return tuple(
        seat.user_id or seat.stand_in or f"seat {seat.id}" for seat in seats if seat.is_rated
    )
