"""Between a tournament's rows and the record that `systems` work on. Its ids are entrants' pks."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.tables import TableInfo
from tournaments.systems import reading, results, writing
from tournaments.systems.record import Record
from tournaments.systems.results import Where


class TableKey(NamedTuple):
    """What a table's row and its place in the record have in common."""

    in_cut: bool
    entrants: frozenset[int]
    meeting: int


class RecordedTable(NamedTuple):
    """A table of the record. One that is being played has no result and no place yet."""

    seats: tuple[int, ...]
    result: results.Table[int] | None = None
    where: Where | None = None


def record_of(tournament: Tournament, entrants: Iterable[AnyEntrant]) -> Record[int]:
    """For a tournament that has begun. `entrants` give it today's names."""
    record = _read(json.dumps(tournament.record))
    return replace(record, names={entrant.pk: str(entrant) for entrant in entrants})


@lru_cache(maxsize=16)
def _read(text: str) -> Record[int]:
    """Checking a record costs far more than comparing it, and every page and visit asks again."""
    return cast(Record[int], reading.read(json.loads(text)))


def store(tournament: Tournament, record: Record[int]) -> None:
    """Without names, which change, and go when an account does."""
    tournament.record = writing.write(replace(record, names={}))


def recorded_tables(record: Record[int]) -> dict[TableKey, RecordedTable]:
    facts = {}
    for in_cut, stage in enumerate([record, record.cut.bracket] if record.cut else [record]):
        meetings: Counter[frozenset[int]] = Counter()
        played = [RecordedTable(table.seats, table, where) for where, table in stage.tables()]
        for fact in [*played, *map(RecordedTable, stage.playing)]:
            meetings[entrants := frozenset(fact.seats)] += 1
            facts[TableKey(bool(in_cut), entrants, meetings[entrants])] = fact
    return facts


def key_of(table: Table | TableInfo) -> TableKey:
    return TableKey(table.in_cut, frozenset(table.seats), table.meeting)
