"""The results that ratings come from: those of tournaments, and those of rated tables.

They are read as bare values, since making a model of each row would take most of a rebuild's time.
"""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import ABORTED, Departure, Match, Seat
from tournaments.models import Entrant, Side, Table, Tournament
from tournaments.systems.results import Result

Player = int | str
"""A user's id, or a stand-in for a walk-up or a deleted account."""

Timed = tuple[datetime, Result[Player]]

_A_GUEST = "guest"
"""The stand-in of a deleted guest, whose results never counted."""


class Dated(NamedTuple):
    day: str
    """In the site's time zone, in the ISO form."""
    result: Result[Player]


def rated_results(game: str) -> list[Result[Player]]:
    """In order of finishing."""
    return [result for _, result in dated_results(game)]


def dated_results(game: str) -> list[Dated]:
    tables = Table.objects.filter(tournament__game=game)
    return _in_order([*_from_tournaments(tables), *_from_rated_tables(game)])


def results_at(tournament: Tournament) -> list[Dated]:
    return _in_order([*_from_tournaments(tournament.tables.all())])


def leave_stand_in(instance: Any, **_: object) -> None:
    """Hears of an account that is being deleted. Its results go on counting as one player's.

    Otherwise each would be a newcomer's, and every opponent's rating would change.
    """
    stand_in = _A_GUEST if instance.is_guest else uuid.uuid4().hex
    Seat.objects.filter(user=instance.pk, match__rated=True).update(stand_in=stand_in)
    Entrant.objects.filter(user=instance.pk).update(stand_in=stand_in)


def _in_order(timed: list[Timed]) -> list[Dated]:
    """The sort is stable, so results of the same instant stay in the order of their ids."""
    zone = timezone.get_default_timezone()
    return [
        Dated(at.astimezone(zone).date().isoformat(), result)
        for at, result in sorted(timed, key=itemgetter(0))
        if len(result.seats) > 1 and result.winners
    ]


def _from_tournaments(tables: QuerySet[Table]) -> Iterator[Timed]:
    played = tables.filter(tournament__rated=True, ending=Table.Ending.PLAYED, struck=False)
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


def _from_rated_tables(game: str) -> Iterator[Timed]:
    matches = Match.objects.filter(game=game, rated=True).order_by("pk")
    fields = ["id", "settles_id", "ended_at", "ending", "winners", "scores"]
    # Before the seats, so that a match that is read as over has all its departures.
    rows = list(matches.values_list(*fields, named=True))
    seats = Seat.objects.filter(match__game=game, match__rated=True).order_by("match_id", "number")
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
