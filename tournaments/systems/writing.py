"""Write records, pairings and standings as JSON. Ids other than text or numbers become text."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.rules.protocol import Json
from tournaments.systems.pairings import Draw
from tournaments.systems.reading import FORMAT, Name
from tournaments.systems.record import Impossible, Number, Record, System
from tournaments.systems.results import Ending, Id, Table
from tournaments.systems.standings import Standing


def write(record: Record[Id]) -> Json:
    """Write a record in the form that `reading.read` takes."""
    if len({str(entrant) for entrant in record.entrants}) < len(record.entrants):
        raise Impossible("Two entrants would be written alike. Give them ids, and names beside.")
    data = {"format": FORMAT, **_stage(record)}
    data["points"] = {name: _number(value) for name, value in record.points._asdict().items()}
    if record.tiebreaks is not None:
        data["tiebreaks"] = list(record.tiebreaks)
    if record.system is System.SWISS:
        data |= {"table_size": record.table_size, "closed": record.closed}
    if record.names:
        data["names"] = {
            str(one): record.name(one) for one in record.entrants if one in record.names
        }
    if cut := record.cut:
        settings = {"size": cut.size, "split_places": cut.split_places}
        data["cut"] = _stage(cut.bracket) | {k: v for k, v in settings.items() if v is not None}
    return data


def write_draw(draw: Draw[Id]) -> Json:
    """Write pairings. `titles` and `why` have one item for each of `tables`."""
    return {"tables": [*map(_ids, draw.tables)]} | _unless_empty(
        titles=[pairing.title for pairing in draw.pairings],
        why=[pairing.why for pairing in draw.pairings],
        warnings=list(draw.warnings),
    )


def write_standings(standings: Iterable[Standing[Id]], final_places: Mapping[Id, int]) -> Json:
    return {"standings": [_standing(row, final_places.get(row.id)) for row in standings]}


def _standing(row: Standing[Id], final_place: int | None) -> Json:
    return {
        "id": _id(row.id),
        "place": row.place,
        "final_place": final_place,
        "points": _number(row.points),
        "tiebreaks": {name: _number(value) for name, value in row.tiebreaks.items()},
        "why": row.why,
    }


def _stage(stage: Record[Id]) -> Json:
    return {
        "system": stage.system.value,
        "entrants": _ids(stage.entrants),
        "rounds": [[*map(write_table, tables)] for tables in stage.rounds],
    } | _unless_empty(
        playing=[*map(_ids, stage.playing)],
        dropped=_ids(stage.dropped),
        disqualified=_ids(stage.disqualified),
        planned_rounds=stage.planned_rounds,
        pools=[*map(_ids, stage.pools)],
        best_of=stage.best_of if stage.best_of > 1 else None,
        third_place=stage.third_place,
        swaps=[{"part": p.value, "round": n, "lines": [*lines]} for p, n, lines in stage.swaps],
    )


def write_table(table: Table[Id]) -> Json:
    came = {} if table.came is None else {"came": _ids(table.came)}
    return {"seats": _ids(table.seats), **came} | _unless_empty(
        scores=list(table.scores),
        winners=_ids(table.winners),
        ending=None if table.ending is Ending.PLAYED else table.ending.value,
    )


def _unless_empty(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value}


def _ids(entrants: Iterable[Id]) -> list[Name]:
    return [*map(_id, entrants)]


def _id(entrant: object) -> Name:
    return entrant if isinstance(entrant, str | int) else str(entrant)


def _number(value: Number) -> float:
    return int(value) if value.denominator == 1 else float(value)
