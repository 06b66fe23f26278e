"""The standings table, with the reason for each place."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.presenters.entrants import EntrantInfo
from tournaments.presenters.snapshot import SharedState, cached_per_state
from tournaments.systems import cuts, points_standings
from tournaments.systems.record import Number, Record
from tournaments.systems.scorecards import Game, Scorecards
from tournaments.systems.text import format_number
from tournaments.systems.tiebreaks import TIEBREAKS
from tournaments.systems.tournament import official_standings, still_in

_HEADINGS = {
    "buchholz": "Opp. points",
    "buchholz-cut-1": "Opp. points less one",
    "sonneborn-berger": "Beaten opp.",
    "omw": "Opp. wins",
    "oomw": "Their opp. wins",
    "head-to-head": "Head to head",
    "difference": "Diff.",
    "scored": "Scored",
    "victories": "Share won",
}


class Column(NamedTuple):
    name: str
    heading: str
    title: str
    meaning: str


class Tally(NamedTuple):
    won: int
    drawn: int
    lost: int

    def __str__(self) -> str:
        figures = (self.won, self.lost, self.drawn) if self.drawn else (self.won, self.lost)
        return "\N{EN DASH}".join(map(str, figures))


class Row(NamedTuple):
    entrant: EntrantInfo
    place: int | None
    """None for somebody who never showed up."""
    tally: Tally
    points: Number
    tiebreaks: dict[Column, Number]
    why: str
    status: str
    """`still in`, `dropped`, `disqualified`, or empty."""
    makes_the_cut: bool

    @property
    def shown_points(self) -> str:
        return format_number(self.points)

    @property
    def figures(self) -> list[tuple[Column, str]]:
        return [(column, format_number(value)) for column, value in self.tiebreaks.items()]


def columns_of(record: Record[int]) -> list[Column]:
    names = () if record.system.is_bracket else points_standings.tiebreaks_of(record)
    return [Column(name, _HEADINGS.get(name, name), *TIEBREAKS[name][:2]) for name in names]


@cached_per_state
def rows_of(state: SharedState) -> list[Row]:
    """Return the standings. Points and tie-breaks cover the first stage, and the tally all."""
    record, columns, games = state.record, columns_of(state.record), Scorecards(state.record).games
    later = Scorecards(state.stage).games if state.is_past_cut else {}
    first_stage = points_standings.standings(record) if state.is_past_cut else []
    before = {row.id: row for row in first_stage}
    through: set[int] = set()
    if record.cut and record.cut.size and not state.is_past_cut and any(games.values()):
        through = set(cuts.qualifiers(record, record.cut.size))
    is_open = state.stage.system.is_bracket and state.is_running
    contenders = still_in(record) if is_open else set()
    rows = []
    for row in official_standings(record):
        why = row.why
        if row.id in later and row.is_placed:
            why += f" Before the bracket, in place {before[row.id].place}: {before[row.id].why}"
        rows.append(
            Row(
                state.entrants[row.id],
                row.place if row.is_placed else None,
                tally_of([*games[row.id], *later.get(row.id, [])]),
                row.points,
                {column: row.tiebreaks[column.name] for column in columns},
                why,
                _status(state, row.id, contenders),
                row.id in through,
            )
        )
    return rows


def tally_of(games: Sequence[Game[int]]) -> Tally:
    """Count wins, draws and losses. A bye counts as a win."""
    drawn = sum(bool(game.drawn) for game in games)
    won = sum(game.is_bye or bool(game.beaten and not game.drawn) for game in games)
    return Tally(won, drawn, len(games) - won - drawn)


def _status(state: SharedState, entrant: int, contenders: set[int]) -> str:
    if entrant in state.record.disqualified or entrant in state.stage.disqualified:
        return "disqualified"
    if entrant in state.record.dropped or entrant in state.stage.dropped:
        return "dropped"
    return "still in" if entrant in contenders else ""
