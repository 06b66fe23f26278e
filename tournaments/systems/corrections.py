"""Correct a result. Records are immutable, so the earlier record is all that an undo needs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic

from tournaments.systems import cuts
from tournaments.systems.brackets import Position
from tournaments.systems.changes import cancel_stale_tables
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Impossible, Record
from tournaments.systems.results import Id, Table, Where
from tournaments.systems.tournament import standings
from tournaments.systems.validation import check


@dataclass(frozen=True)
class Correction(Generic[Id]):
    """The corrected record, and a preview of all that differs in it."""

    record: Record[Id]
    struck: Mapping[Where, Table[Id]]
    """The results of bracket matches that would not have taken place, by where they were."""
    called_off: list[tuple[Id, ...]]
    """The tables in play that would not have been paired."""
    moved: Mapping[Id, tuple[int, int]]
    """Each place that changes: before, and after."""
    warnings: list[str]


def correct(
    record: Record[Id],
    where: Where,
    table: Table[Id] | None,
    *,
    in_cut: bool = False,
    reseed: bool = False,
) -> Correction[Id]:
    """Replace a result, or remove it. Only in a bracket can that strike other results.

    A bracket that has begun after a cut keeps its seeds, unless `reseed` asks for new ones.
    """
    after, struck = replace_result(record, where, table, in_cut=in_cut, reseed=reseed)
    warnings = []
    if record.cut and record.cut.bracket.entrants and not (in_cut or reseed):
        seeds = _seeds(after, len(record.cut.bracket.entrants))
        if seeds != _seeds(record, len(seeds)):
            warnings.append(
                f"The bracket keeps its seeds, which would now be {record.listed(seeds)}."
            )
    places = {row.id: row.place for row in standings(record)}
    rows = standings(after)
    moved = {row.id: (places[row.id], row.place) for row in rows if row.place != places[row.id]}
    called_off = [seats for seats in _tables_in_play(record) if seats not in _tables_in_play(after)]
    return Correction(after, struck, called_off, moved, warnings)


def replace_result(
    record: Record[Id],
    where: Where,
    table: Table[Id] | None,
    *,
    in_cut: bool = False,
    reseed: bool = False,
) -> tuple[Record[Id], dict[Where, Table[Id]]]:
    """Return only the `record` and `struck` of `correct`, which takes no standings."""
    cut = record.cut
    if in_cut and not cut:
        raise Impossible("This tournament has no cut.")
    if cut and in_cut:
        bracket, struck = _correct_stage(cuts.bracket_of(record, cut), where, table)
        own = replace(cut.bracket, rounds=bracket.rounds, playing=bracket.playing)
        after = replace(record, cut=replace(cut, bracket=own))
    else:
        after, struck = _correct_stage(record, where, table)
    if reseed and cut and cut.bracket.entrants and not in_cut:
        before = cuts.bracket_of(record, cut)
        reseeded = replace(cut.bracket, entrants=_seeds(after, len(cut.bracket.entrants)))
        bracket = cuts.bracket_of(after, replace(cut, bracket=reseeded))
        bracket, struck = strike_stray_results(bracket, Bracket(before).positions)
        own = replace(reseeded, rounds=bracket.rounds, playing=bracket.playing)
        after = replace(after, cut=replace(cut, bracket=own))
    return check(after, since=record), struck


def _correct_stage(
    stage: Record[Id], where: Where, table: Table[Id] | None
) -> tuple[Record[Id], dict[Where, Table[Id]]]:
    tables = dict(stage.tables())
    if where not in tables:
        raise Impossible(f"{where}: There is no such result.")
    if not stage.system.is_bracket:
        return _with_tables(stage, {where: table}), {}
    if table and set(table.seats) != set(tables[where].seats):
        raise Impossible(f"{where}: That match was between {stage.listed(tables[where].seats)}.")
    return strike_stray_results(stage, Bracket(stage).positions, {where: table})


def strike_stray_results(
    stage: Record[Id],
    positions: Mapping[Where, Position],
    changed: Mapping[Where, Table[Id] | None] | None = None,
) -> tuple[Record[Id], dict[Where, Table[Id]]]:
    """Apply `changed`, then strike each result that no longer fits the match it was played in."""
    changed, struck = dict(changed or {}), dict[Where, Table[Id]]()
    tables = dict(stage.tables())
    while True:
        # An empty table holds the place of one that is gone, so that the others keep theirs.
        held = _with_tables(stage, {where: table or Table(()) for where, table in changed.items()})
        if not (strays := set(Bracket(held, pinned=positions).stray_results())):
            return cancel_stale_tables(_with_tables(stage, changed)), struck
        # One at a time, since an entrant who has left gives walkovers once their results are gone.
        first = next(where for where in positions if where in strays)
        changed[first], struck[first] = None, tables[first]


def _with_tables(stage: Record[Id], changed: Mapping[Where, Table[Id] | None]) -> Record[Id]:
    rounds: list[list[Table[Id]]] = [[] for _ in stage.rounds]
    for where, table in stage.tables():
        if kept := changed.get(where, table):
            rounds[where.round - 1].append(kept)
    return replace(stage, rounds=tuple(map(tuple, rounds)))


def _seeds(record: Record[Id], size: int) -> tuple[Id, ...]:
    """Return the seeds that the cut would give now, counting those who left after seeding."""
    assert record.cut
    bracket = record.cut.bracket
    unseeded = replace(bracket, dropped=tuple(bracket.gone - {*bracket.entrants}), disqualified=())
    return cuts.qualifiers(replace(record, cut=replace(record.cut, bracket=unseeded)), size)


def _tables_in_play(record: Record[Id]) -> tuple[tuple[Id, ...], ...]:
    return record.playing + (record.cut.bracket.playing if record.cut else ())
