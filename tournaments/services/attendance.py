"""Who has shown up. An unattended tournament gives no forfeits in a round that nobody came to.

`Side.absent` is not part of the record, so services keep it in step with `mark_absent`.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta
from itertools import groupby

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import ABORTED, Departure, Seat
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.systems import results
from tournaments.systems.record import Record, System
from tournaments.systems.results import Ending
from tournaments.systems.tournament import still_in

NOBODY_CAME = (
    "Nobody came to this round, or a match was closed with no result. The tournament has paused "
    "itself, and given no forfeits. Resume it when the players are ready."
)
_HAS_COME = Q(arrived=True) | Q(departure=Departure.RESIGNATION)


def arrivals(tournament: Tournament, among: Collection[int] | None = None) -> dict[int, bool]:
    """Return whether each entrant with an open online table, or each of these, has arrived at it.

    A match that an organizer has ruled on is left out, since the ruling says who came.
    """
    sides = Side.objects.filter(table__tournament=tournament, table__ending="")
    sides = sides if among is None else sides.filter(entrant__in=among)
    online = sides.exclude(table__match=None).exclude(table__match__ending="organizer")
    return dict(online.values_list("entrant", _is_seated()))


def closed_tables(tournament: Tournament) -> QuerySet[Table]:
    """Return the open tables whose match was aborted, as when everybody was gone for a day."""
    is_closed = Q(match__ending=ABORTED) | Q(match__sudden_death__ending=ABORTED)
    return tournament.tables.filter(is_closed, ending="")


def deserted_tables(tournament: Tournament) -> QuerySet[Table]:
    """Return the open online tables that nobody has come to within the time to arrive."""
    opened_by = timezone.now() - timedelta(minutes=tournament.minutes_to_arrive)
    return _empty_tables().filter(tournament=tournament, opened_at__lte=opened_by)


def deserted_tournaments() -> set[int]:
    """Return the ids of unattended, unpaused tournaments that have a deserted table.

    The sweep needs this because a match's own deadline stops while the site hears from nobody.
    """
    tables = _empty_tables().filter(tournament__unattended=True, tournament__paused=False)
    rows = tables.order_by().values_list("tournament", "opened_at", "tournament__minutes_to_arrive")
    now = timezone.now()
    return {pk for pk, opened_at, minutes in rows if opened_at + timedelta(minutes=minutes) <= now}


def in_empty_rounds(
    tournament: Tournament, record: Record[int], unplayed: Collection[tuple[int, ...]]
) -> list[tuple[int, ...]]:
    """Return those `unplayed` tables, by their seats, whose round no remaining player came to."""
    if not unplayed:
        return []
    in_cut = bool(record.cut and record.cut.bracket.entrants)
    tables = tournament.tables.filter(struck=False, in_cut=in_cut)
    sides = Side.objects.filter(table__in=tables).order_by("table")
    open_sides = sides.filter(table__ending="").values_list("entrant", "table", "table__round")
    open_tables = {entrant: (table, number) for entrant, table, number in open_sides}

    # An abandoned match counts as attended only by those who came and resigned.
    abandoned = {open_tables[seats[0]][0] for seats in unplayed}
    has_played = Q(table__ending=Table.Ending.PLAYED, absent=False)
    has_won_on_paper = Q(table__ending=Table.Ending.FORFEIT, table__match=None, won=True)
    is_at_match = Q(_is_seated()) & ~Q(table__in=abandoned)
    has_given_up = Q(_is_seated(Q(departure=Departure.RESIGNATION)))
    has_reported = Q(table__ending="") & ~Q(table__report={})
    signs = sides.filter(has_played | has_won_on_paper | is_at_match | has_given_up | has_reported)
    contenders = still_in(record)

    def seen(**filters: object) -> list[tuple[int, int]]:
        rows = signs.filter(**filters).values_list("entrant", "table", "table__round")
        return [(table, number) for one, table, number in rows if one in contenders]

    if seen(table__ending=""):
        return []

    # A series, a pool or a round robin stores all its games under one round number.
    stage = record.cut.bracket if record.cut and in_cut else record
    if stage.best_of == 1 and stage.system not in (System.POOL, System.ROUND_ROBIN):
        numbers = {open_tables[seats[0]][1] for seats in unplayed}
        attended = {number for _, number in seen(table__round__in=numbers)}
        unplayed = [seats for seats in unplayed if open_tables[seats[0]][1] not in attended]
    if not unplayed:  # The usual answer, which needs no earlier round to be read.
        return []
    turns = turn_numbers(sides.values_list("table", "entrant"))
    latest_turn = max((turns[table] for table, _ in seen()), default=0)
    return [seats for seats in unplayed if turns[open_tables[seats[0]][0]] > latest_turn]


def turn_numbers(sides: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Number each table one above the latest that any of its players had before it.

    `sides` are pairs of a table's id and an entrant's id, in the tables' order.
    """
    turns: dict[int, int] = {}
    latest: dict[int, int] = {}
    for table, seats in groupby(sides, key=lambda side: side[0]):
        players = [entrant for _, entrant in seats]
        turns[table] = max(latest.get(one, 0) for one in players) + 1
        latest |= dict.fromkeys(players, turns[table])
    return turns


def _is_seated(how: Q = _HAS_COME) -> Exists:
    return Exists(Seat.objects.filter(how, match=OuterRef("table__match"), number=OuterRef("seat")))


def _empty_tables() -> QuerySet[Table]:
    somebody = Seat.objects.filter(_HAS_COME, match=OuterRef("match"))
    return Table.objects.filter(~Exists(somebody), ending="", match__isnull=False)


def absentees(result: results.Table[int], already_absent: Collection[int] = ()) -> set[int]:
    """Return who lost by forfeit, or stayed absent while a larger table played without them."""
    losers = set(result.seats) - set(result.winners)
    if result.ending is not Ending.PLAYED:
        return losers if len(result.seats) > 1 else set()
    was_played_without_them = len(result.seats) - len(already_absent) > 1
    return losers.intersection(already_absent) if was_played_without_them else set()


def absent_at(table: Table) -> set[int]:
    return {side.entrant_id for side in table.sides.all() if side.absent}


def mark_absent(table: Table, absent: Collection[int]) -> None:
    table.sides.update(absent=False)
    table.sides.filter(entrant__in=absent, won=False).update(absent=True)
