"""Load and store a tournament's record, which `systems` works on. Its ids are entrants' pks."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from django.db.models import Func, JSONField, TextField, Value
from django.db.models.functions import Cast

from games.rules.protocol import Json
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant
from tournaments.presenters.tables import TableInfo
from tournaments.services.record_cache import record_cache
from tournaments.systems import results, writing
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
    record = record_cache(tournament.pk).decode(json.dumps(tournament.record))
    return replace(record, names={entrant.pk: str(entrant) for entrant in entrants})


def load(tournament: Tournament) -> Record[int]:
    """Read the record from the database, with no names. As text, it seldom needs decoding."""
    row = Tournament.objects.filter(pk=tournament.pk)
    text = row.values_list(Cast("record", TextField()), flat=True).get()
    return record_cache(tournament.pk).decode(text)


def save(tournament: Tournament, record: Record[int], *fields: str) -> None:
    """Store a locked tournament's record, and these other fields of it."""
    text = _JsonText(Value(record_cache(tournament.pk).encode_to_store(record)))
    others = {field: getattr(tournament, field) for field in fields}
    Tournament.objects.filter(pk=tournament.pk).update(record=text, **others)
    vars(tournament).pop("record", None)  # Django loads it again if it is needed.


class _JsonText(Func):
    """JSON that is encoded already. SQLite stores it as it is."""

    template = "%(expressions)s"
    output_field = JSONField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="(%(expressions)s)::jsonb", **context)


def serialize(record: Record[int]) -> Json:
    """Return a record to store. It has no names: they change, and are erased with an account."""
    return writing.write(replace(record, names={}))


def recorded_tables(
    record: Record[int], groups: Collection[frozenset[int]] | None = None
) -> dict[TableKey, RecordedTable]:
    """Return every table, or only the meetings of these groups of players."""
    players = set(record.entrants) if groups is None else {one for seats in groups for one in seats}

    def is_wanted(seats: tuple[int, ...]) -> bool:
        return groups is None or frozenset(seats) in groups

    tables = {}
    for in_cut, stage in enumerate(_stages(record)):
        meetings: Counter[frozenset[int]] = Counter()
        played = [
            RecordedTable(table.seats, table, Where(number, place))
            for number, round_tables in enumerate(stage.rounds, start=1)
            for place, table in enumerate(round_tables, start=1)
            if table.seats[0] in players and is_wanted(table.seats)
        ]
        playing = [RecordedTable(s) for s in stage.playing if s[0] in players and is_wanted(s)]
        for recorded in [*played, *playing]:
            meetings[entrants := frozenset(recorded.seats)] += 1
            tables[TableKey(bool(in_cut), entrants, meetings[entrants])] = recorded
    return tables


def differing_tables(
    before: Record[int], after: Record[int], also: Iterable[tuple[int, ...]] = ()
) -> tuple[dict[TableKey, RecordedTable], dict[TableKey, RecordedTable]]:
    """Return the `recorded_tables` of two records, without most of those that are in both.

    Every meeting of the same players is kept or left out together. Those in `also` are kept.
    """
    groups = {frozenset(seats) for seats in (*_differing_seats(before, after), *also)}
    return recorded_tables(before, groups), recorded_tables(after, groups)


def _differing_seats(before: Record[int], after: Record[int]) -> Iterator[tuple[int, ...]]:
    no_stage = Record[int](before.system)
    for old, new in zip_longest(_stages(before), _stages(after), fillvalue=no_stage):
        yield from set(old.playing) ^ set(new.playing)
        for was, now in zip_longest(old.rounds, new.rounds, fillvalue=()):
            if was is not now:
                for pair in zip_longest(was, now):
                    if pair[0] is not pair[1] and pair[0] != pair[1]:
                        yield from (table.seats for table in pair if table)


def _stages(record: Record[int]) -> list[Record[int]]:
    return [record, record.cut.bracket] if record.cut else [record]


def key_of(table: Table | TableInfo) -> TableKey:
    return TableKey(table.in_cut, frozenset(table.seats), table.meeting)
