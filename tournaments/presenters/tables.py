"""Load a tournament's tables."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.rules.protocol import Json
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament


class TableInfo(NamedTuple):
    """A table and its players. A whole round loads far faster as these than as models."""

    pk: int
    title: str
    station: int
    match_id: str | None
    ending: str
    in_cut: bool
    meeting: int
    opened_at: datetime
    report: Json
    disputed: bool
    seats: tuple[int, ...]
    """Entrants' ids."""


def table_infos(tables: QuerySet[Table]) -> list[TableInfo]:
    """Load the tables in two queries. A table that opens between the two is left out."""
    sides = Side.objects.filter(table__in=tables.order_by().values("pk"))
    seats: defaultdict[int, list[int]] = defaultdict(list)
    for table_id, entrant_id in sides.values_list("table", "entrant"):
        seats[table_id].append(entrant_id)
    rows = tables.values_list(*TableInfo._fields[:-1])
    return [TableInfo._make([*row, tuple(seats[row[0]])]) for row in rows if row[0] in seats]


def tables_of(tournament: Tournament) -> QuerySet[Table]:
    sides = Prefetch("sides", Side.objects.select_related("entrant__user").defer("entrant__kit"))
    return tournament.tables.filter(struck=False).prefetch_related(sides)
