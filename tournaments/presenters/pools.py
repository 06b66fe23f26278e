"""The grid of a pool, or of a small round robin, as on a fencer's pool sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.standings import tally_of
from tournaments.systems import points_standings, round_robin
from tournaments.systems.record import Record, System
from tournaments.systems.results import Table
from tournaments.systems.scorecards import Scorecards, is_struck

WIDEST_ROUND_ROBIN = 16


class Cell(NamedTuple):
    kind: str = ""
    """`own`, `live`, `won`, `drawn`, `lost`, or none for a bout that is yet to come."""
    score: int | None = None
    is_struck: bool = False

    @property
    def letter(self) -> str:
        return {"won": "W", "drawn": "D", "lost": "L"}.get(self.kind, "")


class Line(NamedTuple):
    entrant: EntrantInfo
    cells: list[Cell]
    has_played: bool
    won: int
    scored: int
    conceded: int
    place: int
    why: str

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


class Grid(NamedTuple):
    number: int
    name: str
    lines: list[Line]

    @property
    def bouts(self) -> list[tuple[tuple[int, EntrantInfo], tuple[int, EntrantInfo]]]:
        """The bouts in order of play, with each player's number in the grid."""
        numbered = [(number, line.entrant) for number, line in enumerate(self.lines, start=1)]
        return [bout for bouts in round_robin.schedule(numbered) for bout in bouts]


def groups_of(record: Record[int]) -> list[tuple[int, tuple[int, ...]]]:
    """Return the number and the entrants' ids of each group that is shown as a grid."""
    is_small = record.system is System.ROUND_ROBIN and len(record.entrants) <= WIDEST_ROUND_ROBIN
    has_grids = is_small or record.system is System.POOL
    return list(enumerate(record.groups, start=1)) if has_grids else []


def grids_of(snapshot: Snapshot, groups: Sequence[tuple[int, tuple[int, ...]]] = ()) -> list[Grid]:
    """Return the grids of these groups, or by default of all."""
    return [_grid(snapshot, *group) for group in groups or groups_of(snapshot.record)]


def _grid(snapshot: Snapshot, number: int, group: tuple[int, ...]) -> Grid:
    record, members = snapshot.record, set(group)
    bouts = tuple(bout for bouts in record.rounds for bout in bouts if bout.seats[0] in members)
    alone = replace(record, entrants=group, rounds=(bouts,), pools=(), cut=None)
    games = Scorecards(alone).games
    ranks = {row.id: row for row in points_standings.standings(alone)}
    cells = {(one, one): Cell("own") for one in group}
    for seats in record.playing:
        cells |= dict.fromkeys([(seats[0], seats[1]), (seats[1], seats[0])], Cell("live"))
    for bout in bouts:
        cells[bout.seats[0], bout.seats[-1]] = _cell(record, bout, 0)
        cells[bout.seats[-1], bout.seats[0]] = _cell(record, bout, -1)
    lines = [
        Line(
            snapshot.entrants[one],
            [cells.get((one, other), Cell()) for other in group],
            has_played=bool(games[one]),
            won=tally_of(games[one]).won,
            scored=sum(game.scored for game in games[one]),
            conceded=sum(game.conceded for game in games[one]),
            place=ranks[one].place,
            why=ranks[one].why,
        )
        for one in group
    ]
    return Grid(number, f"Pool {number}" if record.system is System.POOL else "All games", lines)


def _cell(record: Record[int], bout: Table[int], seat: int) -> Cell:
    if len(bout.seats) == 1:
        return Cell("own")
    kind = "lost"
    if bout.seats[seat] in bout.winners:
        kind = "won" if len(bout.winners) == 1 else "drawn"
    return Cell(kind, bout.scores[seat] if bout.scores else None, is_struck(record, bout))
