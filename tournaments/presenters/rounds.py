"""Tables as a page shows them: each in a box with its players and scores, grouped by round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, When
from django.urls import reverse
from django.utils.text import slugify

from tournaments.models.tables import Side, Table, with_names
from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.tables import TableInfo
from tournaments.services.attendance import turn_numbers
from tournaments.systems.record import System

_ENDING_NOTES = {
    "resignation": "By resignation",
    "clock": "On time",
    "idle": "The other left",
    "organizer": "By the organizer's ruling",
}


class Line(NamedTuple):
    """One player's line in a box."""

    entrant: EntrantInfo | None = None
    won: bool = False
    score: int | None = None
    is_bye: bool = False
    awaits: str = ""
    """For an empty line, who will fill it."""
    seed: int | None = None


class Link(NamedTuple):
    words: str
    url: str


class Box(NamedTuple):
    """One table, or one match of a bracket."""

    lines: list[Line]
    table: Table | None
    """In a best-of series, the latest table."""
    why: str = ""
    key: str = ""
    """An HTML id that stays the same from one update of the page to the next."""
    series: Sequence[Table] = ()
    remark: str = ""
    meetings: range = range(0)
    """In a bracket, which of these players' tables against each other belong to this match."""

    @property
    def players(self) -> frozenset[int]:
        return frozenset(line.entrant.pk for line in self.lines if line.entrant)

    @property
    def is_live(self) -> bool:
        return self.table is not None and not self.table.ending

    @property
    def is_pending(self) -> bool:
        """Whether the match is undecided and has at least one known player."""
        return any(line.entrant for line in self.lines) and not any(line.won for line in self.lines)

    @property
    def is_bye(self) -> bool:
        return any(line.is_bye for line in self.lines)

    @property
    def is_void(self) -> bool:
        return all(line.is_bye for line in self.lines)

    @property
    def note(self) -> str:
        """A short remark on the table's state or ending, such as "By forfeit"."""
        table = self.table
        if table is None:
            return self.remark
        if not table.ending:
            return "Watch" if table.match else f"Table {table.station}"
        if table.ending == Table.Ending.DOUBLE_FORFEIT:
            return "Nobody played"
        if table.ending == Table.Ending.FORFEIT:
            return "By forfeit" if len(self.lines) > 1 else "Missed the round"
        if sum(line.won for line in self.lines) > 1:
            return "A draw"
        if table.match is None:
            return ""
        if len(table.match.winners) > 1:
            return "By sudden death"
        return _ENDING_NOTES.get(table.match.ending, "")

    @property
    def replay(self) -> str:
        return _replay_url(self.table) if self.table and not self.series else ""

    @property
    def games(self) -> list[Link]:
        """Links to the finished games of a series, with scores in the order of the lines."""
        order = [line.entrant for line in self.lines if line.entrant]
        return [Link(_score(game, order), _replay_url(game)) for game in self.series if game.ending]


class Round(NamedTuple):
    name: str
    boxes: list[Box]

    @property
    def is_live(self) -> bool:
        return any(box.is_live for box in self.boxes)

    @property
    def has_only_byes(self) -> bool:
        return all(box.is_bye for box in self.boxes)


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


def box_of(snapshot: Snapshot, table: Table) -> Box:
    lines = [
        Line(snapshot.entrants[side.entrant_id], side.won, side.score) for side in table.sides.all()
    ]
    if table.ending == Table.Ending.BYE:
        lines.append(Line(is_bye=True))
    return Box(lines, table, with_names(table.reason, snapshot.entrants), f"table-{table.pk}")


def _replay_url(table: Table) -> str:
    was_played = table.ending == Table.Ending.PLAYED and table.match and table.match.seq
    return reverse("games:replay", args=[table.match_id]) if was_played else ""


def _score(game: Table, order: list[EntrantInfo]) -> str:
    sides = {side.entrant_id: side for side in game.sides.all()}
    marks = ((sides[one.pk].score, "W" if sides[one.pk].won else "L") for one in order)
    return "\N{EN DASH}".join(letter if score is None else str(score) for score, letter in marks)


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
