"""List a tournament's tables by round and by player."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Case, When
from django.utils.text import slugify

from tournaments.models.tables import Side, Table
from tournaments.presenters.boxes import Box, box_of
from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.tables import TableInfo
from tournaments.services.attendance import turn_numbers
from tournaments.systems.record import System


class TableGroup(NamedTuple):
    """The ids of the tables in a round, in a pool, or being played now."""

    name: str
    table_ids: list[int]
    is_mixed: bool = False

    @property
    def key(self) -> str:
        return slugify(self.name)


class PlayerSeat(NamedTuple):
    """A player, with their table and opponents if they have any."""

    entrant: EntrantInfo
    has_left: bool
    table: TableInfo | None
    opponents: list[EntrantInfo]

    @property
    def where(self) -> str:
        if self.table is None:
            return "Has left" if self.has_left else ""
        if self.table.ending == Table.Ending.BYE:
            return "Bye"
        if self.table.ending:
            return "Finished"
        return "Online" if self.table.match_id else f"Table {self.table.station}"


def choose_group(snapshot: Snapshot, key: str = "") -> tuple[list[TableGroup], TableGroup | None]:
    """Return all the groups, and the one with this key, or else the current one."""
    groups = _groups(snapshot)
    if (current := _current_group(snapshot, groups)) and current not in groups:
        groups.append(current)
    return groups, next((group for group in groups if group.key == key), current)


def boxes_of(snapshot: Snapshot, table_ids: list[int]) -> list[Box]:
    tables = snapshot.tables().in_bulk(table_ids)
    return [box_of(snapshot, tables[one]) for one in table_ids if one in tables]


def seats_by_name(snapshot: Snapshot, group: TableGroup | None) -> list[PlayerSeat]:
    """Return every player in order of name, with their table in this group."""
    seats: dict[int, tuple[TableInfo, list[EntrantInfo]]] = {}
    for table in snapshot.table_infos(pk__in=group.table_ids if group else []):
        for one in table.seats:
            seats[one] = table, [snapshot.entrants[other] for other in table.seats if other != one]
    gone = snapshot.record.gone | snapshot.stage.gone
    return [
        PlayerSeat(one, one.pk in gone, *seats.get(one.pk, (None, []))) for one in snapshot.players
    ]


def _groups(snapshot: Snapshot) -> list[TableGroup]:
    """Group the tables by title, in the order in which they opened."""
    tables = snapshot.tournament.tables.filter(struck=False)
    byes_last = Case(When(ending=Table.Ending.BYE, then=1), default=0)
    rows = tables.order_by("round", byes_last, "number").values_list("pk", "in_cut", "title")
    titles = _round_robin_titles(snapshot) if snapshot.record.system is System.ROUND_ROBIN else {}
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for table_id, in_cut, title in rows:
        if in_cut and title.startswith("Round"):
            title = f"Bracket {title.lower()}"
        groups[titles.get(table_id, title)].append(table_id)
    return [TableGroup(name, table_ids) for name, table_ids in groups.items()]


def _round_robin_titles(snapshot: Snapshot) -> dict[int, str]:
    """Give a round robin's tables round titles. They are stored as one round, since none waits."""
    sides = Side.objects.filter(table__in=snapshot.tables(in_cut=False))
    byes_last = Case(When(table__ending=Table.Ending.BYE, then=1), default=0)
    in_order = sides.order_by("table__round", byes_last, "table__number")
    turns = turn_numbers(in_order.values_list("table", "entrant"))
    return {table_id: f"Round {number}" for table_id, number in turns.items()}


def _current_group(snapshot: Snapshot, groups: list[TableGroup]) -> TableGroup | None:
    """Return a Swiss's latest round. In other systems rounds overlap, so return the open tables."""
    if snapshot.stage.system is not System.SWISS:
        playing = snapshot.tournament.tables.filter(ending="", struck=False).order_by("station")
        if table_ids := list(playing.values_list("pk", flat=True)):
            return TableGroup("Now playing", table_ids, is_mixed=True)
    return groups[-1] if groups else None
