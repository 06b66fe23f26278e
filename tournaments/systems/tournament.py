"""Pairings, standings and places for any system. The record has to pass `validation.check`."""

from dataclasses import replace

from tournaments.systems import cuts, elimination, points_standings, round_robin, swiss
from tournaments.systems.pairings import Draw
from tournaments.systems.record import Cut, Record, System, disqualified_entrants
from tournaments.systems.results import Ending, Id, Result
from tournaments.systems.standings import Standing, shared_places


def pair(record: Record[Id]) -> Draw[Id]:
    """Return all the tables that can begin now, beside those that are being played."""
    if cut := cut_reached(record):
        draw = elimination.pair(cuts.bracket_of(record, cut))
        return replace(draw, warnings=cuts.warnings(record, cut))
    if record.system.is_bracket:
        return elimination.pair(record)
    return swiss.pair(record) if record.system is System.SWISS else round_robin.pair(record)


def standings(record: Record[Id]) -> list[Standing[Id]]:
    if cut := cut_reached(record):
        return cuts.standings(record, cut)
    return (
        elimination.standings(record)
        if record.system.is_bracket
        else points_standings.standings(record)
    )


def places_of(record: Record[Id]) -> dict[Id, int]:
    """Return the places of `standings`, in order. This is faster, as it explains nothing."""
    if cut_reached(record) or record.system.is_bracket:
        return {row.id: row.place for row in standings(record)}
    return points_standings.places(record)


def official_standings(record: Record[Id]) -> list[Standing[Id]]:
    """Return `standings`, with the `final_places` once the tournament is over."""
    rows = standings(record)
    if not is_over(record):
        return rows
    places = _places_without_absentees(record, {row.id: row.place for row in rows})
    return [
        *(replace(row, place=places[row.id]) for row in rows if row.id in places),
        *(
            replace(row, is_placed=False, why=f"{record.name(row.id)} never showed up.")
            for row in rows
            if row.id not in places
        ),
    ]


def final_places(record: Record[Id]) -> dict[Id, int]:
    """Return the places, best first, or none before the end. No-shows are left out."""
    return _places_without_absentees(record, places_of(record)) if is_over(record) else {}


def champions(record: Record[Id]) -> list[Id]:
    return [entrant for entrant, place in final_places(record).items() if place == 1]


def never_came(record: Record[Id]) -> set[Id]:
    """Return those who showed up at no table, whatever byes and walkovers they had."""
    stages = [record, record.cut.bracket] if record.cut else [record]
    tables = [table for stage in stages for _, table in stage.tables()]
    came = {seat for table in tables for seat in table.present}
    if came and record.system is System.SWISS:
        # A short Swiss can be played out without ever giving somebody a table to come to.
        seated = {seat for table in tables if len(table.seats) > 1 for seat in table.seats}
        came |= set(record.active) - seated
    return set(record.entrants) - came


def still_in(record: Record[Id]) -> set[Id]:
    """Return those who have neither left nor been knocked out."""
    stage = current_stage(record)
    return elimination.still_in(stage) - stage.gone if stage.system.is_bracket else {*stage.active}


def left_early(record: Record[Id]) -> set[Id]:
    """Return those who were dropped while they had games to come."""
    stage = current_stage(record)
    dropped = {*record.dropped, *stage.dropped}
    return dropped - elimination.knocked_out(stage) if stage.system.is_bracket else dropped


def is_over(record: Record[Id]) -> bool:
    return _is_stage_over(current_stage(record))


def current_stage(record: Record[Id]) -> Record[Id]:
    """Return the bracket after the cut once that is reached, and otherwise the record."""
    return cuts.bracket_of(record, cut) if (cut := cut_reached(record)) else record


def cut_reached(record: Record[Id]) -> Cut[Id] | None:
    if record.cut and (record.cut.bracket.entrants or _is_stage_over(record)):
        return record.cut
    return None


def rated_results(record: Record[Id]) -> list[Result[Id]]:
    """List the results that count for ratings, in order. Byes and no-shows are left out."""
    played = (table for _, table in record.tables() if table.ending is Ending.PLAYED)
    results = [Result(table.seats, table.winners) for table in played]
    return results + (rated_results(record.cut.bracket) if record.cut else [])


def _places_without_absentees(record: Record[Id], ranks: dict[Id, int]) -> dict[Id, int]:
    absent = never_came(record)
    disqualified = disqualified_entrants(record) - absent
    places = shared_places({one: -rank for one, rank in ranks.items() if one not in absent})
    first = [one for one, place in places.items() if place == 1]
    if first and not _deserve_first(record, first, ranks, placed=len(places)):
        places = {one: place + (place == 1 or len(first) == 1) for one, place in places.items()}
    return places | {one: ranks[one] for one in disqualified}


def _deserve_first(record: Record[Id], best: list[Id], ranks: dict[Id, int], placed: int) -> bool:
    """Say whether the best of those who showed up take first place, or it stays empty."""
    has_moved_up = ranks[best[0]] > 1
    if current_stage(record).system.is_bracket:
        # Two finalists can share a title, but not a field that has all gone out together.
        return not (has_moved_up or len(best) > 2 or len(best) == placed == 2)
    return not has_moved_up or any(best[0] in table.winners for _, table in record.tables())


def _is_stage_over(stage: Record[Id]) -> bool:
    if stage.playing:
        return False
    if stage.system.is_bracket:
        return elimination.is_over(stage)
    return swiss.is_over(stage) if stage.system is System.SWISS else round_robin.is_over(stage)
