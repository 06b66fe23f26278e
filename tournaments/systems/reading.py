"""Parse a tournament record from untrusted JSON. Unknown fields are ignored."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, TypeVar

from games.rules.json_fields import int_field
from games.rules.protocol import Json, Malformed
from tournaments.systems import pools
from tournaments.systems.brackets import Part, Swap
from tournaments.systems.record import Cut, Number, Points, Record, System
from tournaments.systems.results import Ending, Table, Where
from tournaments.systems.validation import MAX_ENTRANTS, check, error_prefix

FORMAT = 1

Name = str | int
"""An entrant's id in JSON."""

_Rounds = tuple[tuple[Table[Name], ...], ...]
_T = TypeVar("_T")
_Enum = TypeVar("_Enum", bound=StrEnum)
_COUNTS = range(1, MAX_ENTRANTS + 1)
_MAX_POINTS = 1000
_MAX_SCORE = 10**6
_MAX_ID_LENGTH = 200


def read(data: object) -> Record[Name]:
    """Parse and check a record, or raise Malformed with the round and table at fault."""
    return check(read_unchecked(data))


def read_unchecked(data: object, rounds: _Rounds | None = None) -> Record[Name]:
    """Parse a record that is known to be possible. `rounds` are its own, if already parsed."""
    fields = _object(data, "A tournament record")
    if "format" in fields and (type(fields["format"]) is not int or fields["format"] != FORMAT):
        raise Malformed(f'"format" has to be the number {FORMAT}, the only one known here.')
    for required in ("system", "entrants", "rounds"):
        if required not in fields:
            raise Malformed(f'A tournament record needs "{required}".')
    record = _stage(fields, rounds)
    if not record.entrants:
        raise Malformed('"entrants" is empty.')
    record = replace(record, names=_texts(fields, "names", record.entrants))
    if "pool_size" in fields and not record.pools:
        size = int_field(fields, "pool_size", _COUNTS[1:])
        clubs = _texts(fields, "clubs", record.entrants)
        record = replace(record, pools=pools.draw(record.entrants, size, clubs))
    if "cut" in fields:
        with error_prefix("The cut"):
            record = replace(record, cut=_cut(_object(fields["cut"], "It")))
    if record.system is System.SWISS and "closed" not in fields:
        record = replace(record, closed=_looks_closed(record))
    return record


def _stage(fields: Json, rounds: _Rounds | None = None) -> Record[Name]:
    numbered = enumerate(_list(fields.get("rounds", []), '"rounds"'), start=1)
    return Record(
        system=_enum(fields, "system", System),
        entrants=_ids(fields.get("entrants", []), '"entrants"'),
        rounds=rounds or tuple(_round(number, tables) for number, tables in numbered),
        playing=_read_each(fields, "playing", lambda seats: _ids(seats, 'A table in "playing"')),
        dropped=_ids(fields.get("dropped", []), '"dropped"'),
        disqualified=_ids(fields.get("disqualified", []), '"disqualified"'),
        points=_points(_object(fields.get("points", {}), '"points"')),
        tiebreaks=_read_each(fields, "tiebreaks", str) if "tiebreaks" in fields else None,
        planned_rounds=_count(fields, "planned_rounds"),
        table_size=_count(fields, "table_size") or 2,
        closed=_flag(fields, "closed"),
        pools=_read_each(fields, "pools", lambda pool: _ids(pool, "A pool")),
        best_of=_count(fields, "best_of") or 1,
        third_place=_flag(fields, "third_place"),
        swaps=_read_each(fields, "swaps", _swap),
    )


def _cut(fields: Json) -> Cut[Name]:
    splits = _flag(fields, "split_places") if "split_places" in fields else None
    bracket = _stage({"system": "single", **fields})
    if not bracket.entrants and (any(bracket.rounds) or bracket.playing):
        raise Malformed('Once its bracket has begun, it needs "entrants".')
    return Cut(bracket, _count(fields, "size"), splits)


def _looks_closed(record: Record[Name]) -> bool:
    """Guess whether those without a result in the last round missed it, or have yet to play."""
    seated = record.seated_last()
    missing = [entrant for entrant in record.active if entrant not in seated]
    if not missing or not seated or record.playing:
        return False
    ever_seated = {seat for _, table in record.tables() for seat in table.seats}
    if not ever_seated.isdisjoint(missing):
        return len(missing) == 1 and any(len(table.seats) == 1 for table in record.rounds[-1])
    are_last_seeds = missing == record.active[-len(missing) :] and len(missing) < len(seated)
    return len(record.rounds) > 1 or len(missing) == 1 or are_last_seeds


def _round(number: int, tables: object) -> tuple[Table[Name], ...]:
    numbered = enumerate(_list(tables, f"Round {number}"), start=1)
    return tuple(read_table(Where(number, place), table) for place, table in numbered)


def read_table(where: Where, data: object) -> Table[Name]:
    with error_prefix(where):
        fields = _object(data, "A table")
        seats = _ids(fields.get("seats"), '"seats"')
        scores = _list(fields.get("scores", []), '"scores"')
        if not all(_is_number(score, _MAX_SCORE) and score == int(score) for score in scores):
            raise Malformed(f'"scores" has to hold whole numbers, up to {_MAX_SCORE:,}.')
        usual = Ending.BYE if len(seats) == 1 else Ending.PLAYED
        ending = _enum({"ending": usual, **fields}, "ending", Ending)
        winners = _ids(fields.get("winners", []), '"winners"')
        came = _ids(fields["came"], '"came"') if "came" in fields else None
        return Table(seats, winners, tuple(map(int, scores)), ending, came)


def _points(fields: Json) -> Points:
    if not set(fields) <= set(Points._fields):
        raise Malformed('"points" can have only "win", "draw", "loss" and "bye".')
    points: dict[str, Number] = {}
    for name, value in fields.items():
        if not _is_number(value, _MAX_POINTS) or round(value, 3) != value:
            limits = f"up to {_MAX_POINTS:,}, with at most three decimals"
            raise Malformed(f'The points for a "{name}" have to be a number {limits}.')
        points[name] = int(value) if value == int(value) else Fraction(str(value))
    return Points(**points)


def _swap(data: object) -> Swap:
    fields = _object(data, "A swap")
    lines = _list(fields.get("lines"), '"lines"')
    if [type(line) for line in lines] != [int, int]:
        raise Malformed('"lines" has to be two whole numbers.')
    number = int_field(fields, "round", _COUNTS)
    return Swap(_enum(fields, "part", Part), number, (lines[0], lines[1]))


def _texts(fields: Json, field: str, entrants: tuple[Name, ...]) -> dict[Name, str]:
    texts = _object(fields.get(field, {}), f'"{field}"')
    ids = {str(entrant): entrant for entrant in entrants}
    if not all(key in ids and isinstance(text, str) for key, text in texts.items()):
        raise Malformed(f'"{field}" has to give a text for each id, and only for entrants.')
    return {ids[key]: text for key, text in texts.items()}


def _ids(value: object, what: str) -> tuple[Name, ...]:
    ids = _list(value, what)
    if not all(type(one) in (str, int) and 0 < len(str(one)) <= _MAX_ID_LENGTH for one in ids):
        raise Malformed(f"{what} has to hold ids: whole numbers, or short texts.")
    return tuple(ids)


def _read_each(fields: Json, field: str, read_one: Callable[[Any], _T]) -> tuple[_T, ...]:
    return tuple(map(read_one, _list(fields.get(field, []), f'"{field}"')))


def _enum(fields: Json, field: str, words: type[_Enum]) -> _Enum:
    if fields.get(field) not in list(words):
        raise Malformed(f'"{field}" has to be one of these: {", ".join(words)}.')
    return words(fields[field])


def _count(fields: Json, field: str) -> int | None:
    if field in fields and (type(fields[field]) is not int or fields[field] < 1):
        raise Malformed(f'"{field}" has to be a whole number above 0.')
    return fields.get(field)


def _flag(fields: Json, field: str) -> bool:
    if not isinstance(value := fields.get(field, False), bool):
        raise Malformed(f'"{field}" has to be true or false.')
    return value


def _is_number(value: Any, most: int) -> bool:
    return type(value) in (int, float) and abs(value) <= most


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Malformed(f"{what} has to be a list.")
    return value


def _object(value: object, what: str) -> Json:
    """Read an object, in which a null counts as a missing field, and 2.0 as 2."""
    if not isinstance(value, dict):
        raise Malformed(f"{what} has to be a JSON object.")
    return {field: _int_if_whole(held) for field, held in value.items() if held is not None}


def _int_if_whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
