"""Tables, by round and by player."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Case, When
from django.utils.text import slugify

from tournaments.models.tables import Side, Table
from tournaments.presenters.boxes import Box, box_of
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.tables import TableInfo
from tournaments.services.attendance import turn_numbers
from tournaments.systems.record import System


class TableGroup(NamedTuple):
    """The tables of a round or a pool, not yet read."""

    name: str
    table_ids: list[int]
    is_mixed: bool = False

    @property
    def key(self) -> str:
        return slugify(self.name)


class PlayerSeat(NamedTuple):
    entrant: AnyEntrant
    has_left: bool
    table: TableInfo | None
    opponents: list[AnyEntrant]

    @property
    def where(self) -> str:
        if self.table is None:
            return "Has left" if self.has_left else ""
        if self.table.ending == Table.Ending.BYE:
            return "Bye"
        if self.table.ending:
            return "Finished"
        return "Online" if self.table.match_id else f"Table {self.table.station}"


def choose_group(scene: Snapshot, key: str = "") -> tuple[list[TableGroup], TableGroup | None]:
    """All that can be chosen, and the one with this key, or else the present one."""
    batches = _batches(scene)
    if (present := _present(scene, batches)) and present not in batches:
        batches.append(present)
    return batches, next((batch for batch in batches if batch.key == key), present)


def boxes_of(scene: Snapshot, table_ids: list[int]) -> list[Box]:
    tables = scene.tables().in_bulk(table_ids)
    return [box_of(scene, tables[one]) for one in table_ids if one in tables]


def boxes_of_player(scene: Snapshot, entrant: AnyEntrant) -> list[Box]:
    """Their latest table first."""
    tables = scene.tables(sides__entrant=entrant.pk).order_by("-pk")
    return [box_of(scene, table) for table in tables]


def seats_by_name(scene: Snapshot, batch: TableGroup | None) -> list[PlayerSeat]:
    """Every player, with the table that they have in this batch."""
    seats: dict[int, tuple[TableInfo, list[AnyEntrant]]] = {}
    for table in scene.sittings(pk__in=batch.table_ids if batch else []):
        for one in table.seats:
            seats[one] = table, [scene.entrants[other] for other in table.seats if other != one]
    gone = scene.record.gone | scene.stage.gone
    return [
        PlayerSeat(one, one.pk in gone, *seats.get(one.pk, (None, []))) for one in scene.players
    ]


def _batches(scene: Snapshot) -> list[TableGroup]:
    """In the order in which they opened."""
    tables = scene.tournament.tables.filter(struck=False)
    byes_last = Case(When(ending=Table.Ending.BYE, then=1), default=0)
    rows = tables.order_by("round", byes_last, "number").values_list("pk", "in_cut", "title")
    titles = _round_robin_titles(scene) if scene.record.system is System.ROUND_ROBIN else {}
    batches: defaultdict[str, list[int]] = defaultdict(list)
    for table_id, in_cut, title in rows:
        if in_cut and title.startswith("Round"):
            title = f"Bracket {title.lower()}"
        batches[titles.get(table_id, title)].append(table_id)
    return [TableGroup(name, table_ids) for name, table_ids in batches.items()]


def _round_robin_titles(scene: Snapshot) -> dict[int, str]:
    """Its rows are all of one round, as a table need not wait for the others."""
    sides = Side.objects.filter(table__in=scene.tables(in_cut=False))
    byes_last = Case(When(table__ending=Table.Ending.BYE, then=1), default=0)
    rows = sides.order_by("table__round", byes_last, "table__number").values_list(
        "table", "entrant"
    )
    return {table_id: f"Round {number}" for table_id, number in turn_numbers(rows).items()}


def _present(scene: Snapshot, batches: list[TableGroup]) -> TableGroup | None:
    """A Swiss round as a whole. Elsewhere rounds overlap, so it is whatever is being played."""
    if scene.stage.system is not System.SWISS:
        playing = scene.tournament.tables.filter(ending="", struck=False).order_by("station")
        if table_ids := list(playing.values_list("pk", flat=True)):
            return TableGroup("Now playing", table_ids, is_mixed=True)
    return batches[-1] if batches else None
