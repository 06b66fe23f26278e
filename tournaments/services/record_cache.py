"""Turn a tournament's record into JSON text and back, working only on the tables that are new.

Each process remembers what it last read and wrote. All of it is compared with the record in hand
before it is used, so no process has to be told of a change or a rollback.
"""

import json
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, Generic, TypeVar, cast

from tournaments.systems import reading, writing
from tournaments.systems.record import Record
from tournaments.systems.results import Where

CACHED_TOURNAMENTS = 16

_T = TypeVar("_T")
_Rounds = Sequence[Sequence[Any]]


class _RoundConverter(Generic[_T]):
    """Converts each table of some rounds, but for those with which a round began last time too."""

    def __init__(
        self, convert: Callable[[Where, Any], _T], is_same: Callable[[Any, Any], bool]
    ) -> None:
        self._convert, self._is_same = convert, is_same
        self._last: list[tuple[Sequence[Any], tuple[_T, ...]]] = []

    def __call__(self, rounds: _Rounds) -> tuple[tuple[_T, ...], ...]:
        last, now = self._last, []  # Other threads may replace it meanwhile.
        for number, tables in enumerate(rounds, start=1):
            before, converted = last[number - 1] if number <= len(last) else ((), ())
            if tables is not before:
                kept = sum(takewhile(bool, map(self._is_same, before, tables)))
                new = enumerate(tables[kept:], start=kept + 1)
                converted = converted[:kept] + tuple(
                    self._convert(Where(number, place), table) for place, table in new
                )
            now.append((tables, converted))
        self._last = now
        return tuple(converted for _, converted in now)


class RecordCache:
    def __init__(self) -> None:
        self._read_rounds = _RoundConverter(reading.read_table, operator.eq)
        # By identity, since tables that differ only in `came` are equal.
        self._write_rounds = _RoundConverter(
            lambda _, table: json.dumps(writing.write_table(table)), operator.is_
        )
        self._latest: tuple[str, Record[int]] | None = None

    def decode(self, text: str) -> Record[int]:
        """Read a stored record. It was checked before it was stored, and is not checked again."""
        if (latest := self._latest) and latest[0] == text:
            return latest[1]
        data = json.loads(text)
        rounds = self._read_rounds(data.get("rounds", []))
        record = cast(Record[int], reading.read_unchecked(data, rounds))
        self._latest = text, record
        return record

    def encode(self, record: Record[int]) -> str:
        """Return a record's text. It has no names: they change, and are erased with an account."""
        rest = json.dumps(writing.write(replace(record, rounds=(), names={})))
        rounds = ", ".join(f"[{', '.join(tables)}]" for tables in self._write_rounds(record.rounds))
        return rest.replace('"rounds": []', f'"rounds": [{rounds}]', 1)

    def encode_to_store(self, record: Record[int]) -> str:
        """Encode a record, and have it ready for the next `decode`."""
        text = self.encode(record)
        self._latest = text, replace(record, names={})
        return text


@lru_cache(maxsize=CACHED_TOURNAMENTS)
def record_cache(tournament_id: int) -> RecordCache:
    return RecordCache()
