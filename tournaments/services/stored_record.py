"""Load and store a tournament's record, which `systems` works on. Its ids are entrants' pks."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from games.rules.protocol import Json
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.tables import TableInfo
from tournaments.systems import reading, results, writing
from tournaments.systems.record import Record
from tournaments.systems.results import Where


class TableKey(NamedTuple):
    """What matches a Table row with its table in the record."""

    in_cut: bool
    entrants: frozenset[int]
    meeting: int


class RecordedTable(NamedTuple):
    """A table in the record. `result` and `where` are None while it is being played."""

    seats: tuple[int, ...]
    result: results.Table[int] | None = None
    where: Where | None = None


def record_of(tournament: Tournament, entrants: Iterable[AnyEntrant]) -> Record[int]:
    """Return the record of a tournament that has begun, with these entrants' current names."""
    record = _parse(json.dumps(tournament.record))
    return replace(record, names={entrant.pk: str(entrant) for entrant in entrants})


@lru_cache(maxsize=16)
def _parse(text: str) -> Record[int]:
    """Validate a stored record. Cached, since that is slow and every request needs it."""
    return cast(Record[int], reading.read(json.loads(text)))


def serialize(record: Record[int]) -> Json:
    """Return a record to store. It has no names: they change, and are erased with an account."""
    return writing.write(replace(record, names={}))


def recorded_tables(record: Record[int]) -> dict[TableKey, RecordedTable]:
    tables = {}
    for in_cut, stage in enumerate([record, record.cut.bracket] if record.cut else [record]):
        meetings: Counter[frozenset[int]] = Counter()
        played = [RecordedTable(table.seats, table, where) for where, table in stage.tables()]
        for recorded in [*played, *map(RecordedTable, stage.playing)]:
            meetings[entrants := frozenset(recorded.seats)] += 1
            tables[TableKey(bool(in_cut), entrants, meetings[entrants])] = recorded
    return tables


def key_of(table: Table | TableInfo) -> TableKey:
    return TableKey(table.in_cut, frozenset(table.seats), table.meeting)
