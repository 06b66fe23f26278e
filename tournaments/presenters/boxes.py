"""The box that shows one table, or one match of a bracket."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from tournaments.models.tables import Table, with_names
from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import Snapshot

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
