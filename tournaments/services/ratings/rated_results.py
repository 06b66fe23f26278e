"""Load the results that count for ratings: those of tournaments, and those of rated matches.

They are read as plain values, since building a model for each row would dominate a rebuild.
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

from fmsf_site.accounts.models import User
from games.models import ABORTED, Departure, Match, Seat
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.services.online_tables import winners_who_stayed
from tournaments.systems.results import Result

Player = int | str
"""A user's id, or a stand-in for a walk-up or a deleted account."""

TimedResult = tuple[datetime, Result[Player]]

_GUEST_STAND_IN = "guest"
"""The stand-in of a deleted guest, whose results never counted."""


class DatedResult(NamedTuple):
    day: str
    """In the site's time zone, in the ISO form."""
    result: Result[Player]


class Watermark(NamedTuple):
    """When a game's latest rated result ended, and how many results there were by then."""

    at: datetime
    results: int


def dated_results(
    game: str, after: datetime | None = None, until: datetime | None = None
) -> list[DatedResult]:
    tables, matches = Table.objects.filter(tournament__game=game), _rated_matches(game)
    if after:
        tables = tables.filter(finished_at__gt=after)
        matches = _with_sudden_deaths(matches.filter(ended_at__gt=after))
    timed = [*_from_tournaments(tables), *_from_rated_matches(matches)]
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


def assign_stand_in(user: User) -> None:
    """Give a deleted account's results one shared id, so that they still count as one player's.

    Otherwise each would be a newcomer's, and every opponent's rating would change.
    """
    stand_in = _GUEST_STAND_IN if user.is_guest else uuid.uuid4().hex
    Seat.objects.filter(user=user.pk, match__rated=True).update(stand_in=stand_in)
    Entrant.objects.filter(user=user.pk).update(stand_in=stand_in)


def _in_order(timed: list[TimedResult]) -> list[DatedResult]:
    """Sort results by their end, and date them. Those of one instant stay in order of id."""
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


def _with_sudden_deaths(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Return these matches, and all that are linked to them by sudden deaths."""
    found: set[str] = set()
    while True:
        related = matches.order_by().values_list("pk", "settles", "sudden_death")
        if not (new := {pk for row in related for pk in row if pk} - found):
            return Match.objects.filter(pk__in=found)
        found |= new
        matches = Match.objects.filter(pk__in=new)


def _from_tournaments(tables: QuerySet[Table]) -> Iterator[TimedResult]:
    played = _played(tables)
    finished_at = dict(played.order_by().values_list("pk", "finished_at"))
    sides = Side.objects.filter(
        Q(entrant__user=None) | Q(entrant__user__is_guest=False), table__in=played, absent=False
    ).exclude(entrant__stand_in=_GUEST_STAND_IN)
    rows = sides.order_by("table_id", "seat").values_list(
        "table_id", "entrant__user_id", "entrant__stand_in", "entrant_id", "won"
    )
    for table_id, table in groupby(rows, itemgetter(0)):
        won_by = {user or stand_in or f"entrant {pk}": won for _, user, stand_in, pk, won in table}
        winners = tuple(player for player, won in won_by.items() if won)
        if at := finished_at.get(table_id):  # Absent if it ended between the two queries.
            yield at, Result(tuple(won_by), winners)


class _SeatRow(NamedTuple):
    id: int
    user_id: int | None
    stand_in: str
    is_guest: bool | None
    bot: str
    departure: str

    @property
    def is_rated(self) -> bool:
        was_guest = self.is_guest or self.stand_in == _GUEST_STAND_IN
        return not was_guest and self.departure != Departure.NO_SHOW


def _from_rated_matches(matches: QuerySet[Match]) -> Iterator[TimedResult]:
    fields = ["id", "settles_id", "ended_at", "ending", "winners", "scores"]
    # Read before the seats, so that a match that is seen as over has all its departures.
    rows = list(matches.order_by("pk").values_list(*fields, named=True))
    seats = Seat.objects.filter(match__in=matches).order_by("match_id", "number")
    seats_by_match = defaultdict(list)
    columns = ["pk", "user_id", "stand_in", "user__is_guest", "bot", "departure"]
    for row in seats.values_list("match_id", *columns):
        seats_by_match[row[0]].append(_SeatRow._make(row[1:]))
    sudden_deaths = {match.settles_id: match for match in rows if match.settles_id}
    for first in rows:
        chain = [first]
        while sudden_death := sudden_deaths.get(chain[-1].id):
            chain.append(sudden_death)
        is_decided = chain[-1].ended_at and chain[-1].ending != ABORTED
        # A bot that plays on for somebody who left does not save them from their loss.
        has_bot = any(seat.bot and not seat.departure for seat in seats_by_match[first.id])
        if is_decided and not has_bot and not first.settles_id:
            yield chain[-1].ended_at, _result_of(chain, seats_by_match)


def _result_of(chain: list[Any], seats_by_match: dict[str, list[_SeatRow]]) -> Result[Player]:
    """Combine a match and its sudden deaths into one result."""
    everyone = leaders = seats_by_match[chain[0].id]
    for match in chain:
        stayed = [
            number for number, seat in enumerate(seats_by_match[match.id]) if not seat.departure
        ]
        winners = winners_who_stayed(match.winners, stayed, match.scores)
        won = [leaders[number] for number in winners]
        # The tied seats sit down to sudden death in their old order.
        leaders = [leaders[number] for number in match.winners]
    return Result(_players(everyone), _players(won))


def _players(seats: list[_SeatRow]) -> tuple[Player, ...]:
    return tuple(
        seat.user_id or seat.stand_in or f"seat {seat.id}" for seat in seats if seat.is_rated
    )
