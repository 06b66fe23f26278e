"""An organizer's changes to pairings that have been made, in any system."""

from collections.abc import Iterable
from dataclasses import replace

from tournaments.systems import changes
from tournaments.systems.record import Impossible, Record, System
from tournaments.systems.results import Ending, Id
from tournaments.systems.tournament import current_stage
from tournaments.systems.validation import check


def exchange(record: Record[Id], one: Id, other: Id) -> Record[Id]:
    """Exchange two entrants' tables, byes or bracket lines, and their pools if those differ."""
    stage = current_stage(record)
    if one == other:
        raise Impossible("Choose two different players.")
    for entrant in (one, other):
        if entrant not in stage.active:
            raise Impossible(f"{record.name(entrant)} is not playing any more.")
    if stage.system.is_bracket:
        return changes.swap(record, one, other)

    def exchanged(seats: Iterable[Id]) -> tuple[Id, ...]:
        return tuple({one: other, other: one}.get(seat, seat) for seat in seats)

    tables = [seats for seats in (*record.playing, *_byes(record)) if {one, other} & {*seats}]
    if any({one, other} <= {*seats} for seats in tables):
        raise Impossible(f"{record.listed([one, other])} are at the same table.")
    freed = changes.unpair(record, [one, other])
    if not any({one, other} <= {*group} for group in record.groups):
        for _, table in record.tables():
            for seat in {one, other} & {*table.seats}:
                raise Impossible(f"{record.name(seat)} has a result, and so cannot change pools.")
        freed = check(replace(freed, pools=tuple(map(exchanged, record.pools))))
    elif not tables:
        raise Impossible(f"{record.listed([one, other])} have no tables to exchange.")
    if record.system is System.SWISS:
        for seat in {one, other} & freed.seated_last():
            raise Impossible(f"{record.name(seat)} has a result in this round already.")
    return changes.start(freed, map(exchanged, tables))


def unpair_round(record: Record[Id]) -> Record[Id]:
    """Free everyone who has not played in this Swiss round, latecomers too, for a new pairing."""
    if current_stage(record).system is not System.SWISS or not record.playing:
        raise Impossible("Only a Swiss round that is being played can be paired again.")
    freed = changes.unpair(record)
    *earlier, last = freed.rounds
    kept = tuple(table for table in last if len(table.seats) > 1 or table.seats[0] in record.gone)
    return check(replace(freed, rounds=(*earlier, kept)))


def _byes(record: Record[Id]) -> list[tuple[Id, ...]]:
    """Return the byes of the Swiss round that is being played."""
    if record.system is not System.SWISS or not (record.playing and record.rounds):
        return []
    return [table.seats for table in record.rounds[-1] if table.ending is Ending.BYE]
