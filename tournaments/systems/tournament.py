"""What follows from a record, whatever its system. The record has to pass `checking.check`."""

from dataclasses import replace

from tournaments.systems import cuts, elimination, league, round_robin, swiss
from tournaments.systems.pairings import Draw
from tournaments.systems.ranking import Standing
from tournaments.systems.record import Cut, Record, System
from tournaments.systems.results import Ending, Id, Result


def pair(record: Record[Id]) -> Draw[Id]:
    """All that can begin now, beside the tables that are being played."""
    if cut := cut_reached(record):
        draw = elimination.pair(cuts.bracket_of(record, cut))
        return replace(draw, warnings=cuts.warnings(record, cut))
    if record.system.is_bracket:
        return elimination.pair(record)
    return swiss.pair(record) if record.system is System.SWISS else round_robin.pair(record)


def standings(record: Record[Id]) -> list[Standing[Id]]:
    if cut := cut_reached(record):
        return cuts.standings(record, cut)
    return elimination.standings(record) if record.system.is_bracket else league.standings(record)


def places_of(record: Record[Id]) -> dict[Id, int]:
    """As in `standings`, and in their order, for less work where no reasons are needed."""
    if cut_reached(record) or record.system.is_bracket:
        return {row.id: row.place for row in standings(record)}
    return league.places(record)


def champions(record: Record[Id]) -> list[Id]:
    """Of a tournament that is over. There are none if first place went to no-shows."""
    absent = never_came(record)
    return [row.id for row in standings(record) if row.place == 1 and row.id not in absent]


def never_came(record: Record[Id]) -> set[Id]:
    """Those who lost by forfeit at every table that they had. They have a place all the same."""
    seated: set[Id] = set()
    came: set[Id] = set()
    for stage in [record, record.cut.bracket] if record.cut else [record]:
        for _, table in stage.tables():
            if len(table.seats) > 1:
                seated.update(table.seats)
                came.update(table.seats if table.ending is Ending.PLAYED else table.winners)
    return seated - came


def is_over(record: Record[Id]) -> bool:
    return _is_played_out(current_stage(record))


def current_stage(record: Record[Id]) -> Record[Id]:
    """The record itself, or the bracket after its cut."""
    return cuts.bracket_of(record, cut) if (cut := cut_reached(record)) else record


def cut_reached(record: Record[Id]) -> Cut[Id] | None:
    if record.cut and (record.cut.bracket.entrants or _is_played_out(record)):
        return record.cut
    return None


def rated_results(record: Record[Id]) -> list[Result[Id]]:
    """In order, for `ratings.rate`. Byes and no-shows are left out."""
    played = (table for _, table in record.tables() if table.ending is Ending.PLAYED)
    results = [Result(table.seats, table.winners) for table in played]
    return results + (rated_results(record.cut.bracket) if record.cut else [])


def _is_played_out(stage: Record[Id]) -> bool:
    if stage.playing:
        return False
    if stage.system.is_bracket:
        return elimination.is_over(stage)
    return swiss.is_over(stage) if stage.system is System.SWISS else round_robin.is_over(stage)
