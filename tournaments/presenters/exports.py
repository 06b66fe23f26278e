"""A tournament's results as CSV rows and as a JSON record. None includes an e-mail address."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from games.rules.protocol import Json
from tournaments.presenters import standings
from tournaments.presenters.rounds import box_of
from tournaments.presenters.snapshot import Snapshot
from tournaments.systems import results, writing
from tournaments.systems.record import Cut, Number, Record


def named_record(snapshot: Snapshot) -> Json:
    """Return the record with names in place of ids. Namesakes are numbered in seed order."""
    record = snapshot.record
    renamed = _renamed(record, _unique_names(record))
    return {"name": snapshot.tournament.name, **writing.write(renamed)}


def standings_sheet(snapshot: Snapshot) -> Iterator[list[object]]:
    tiebreaks = [column.name for column in standings.columns_of(snapshot.record)]
    yield ["place", "name", "club", "won", "drawn", "lost", "points", *tiebreaks, "status", "why"]
    for row in standings.rows_of(snapshot.state):
        figures = map(as_number, [row.points, *row.tiebreaks.values()])
        entrant = row.entrant
        yield [row.place, str(entrant), entrant.club, *row.tally, *figures, row.status, row.why]


def tables_sheet(snapshot: Snapshot) -> Iterator[list[object]]:
    """Yield a CSV row for each seat, so that tables of any size fit."""
    yield ["stage", "round", "table", "name", "score", "won", "ending"]
    for table in snapshot.tables():
        stage = "cut" if table.in_cut else snapshot.record.system.value
        for line in box_of(snapshot, table).lines:
            if line.entrant:
                won = ("yes" if line.won else "no") if table.ending else ""
                seat = [str(line.entrant), line.score, won]
                yield [stage, table.title, table.station or None, *seat, table.ending or "playing"]


def as_number(value: Number) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 6)


def _unique_names(record: Record[int]) -> dict[int, str]:
    uses = Counter(map(record.name, record.entrants))
    taken, ids = set(uses), {}
    for entrant in record.entrants:
        name = record.name(entrant)
        if uses[name] > 1:
            name = next(free for n in count(1) if (free := f"{name} ({n})") not in taken)
            taken.add(name)
        ids[entrant] = name
    return ids


def _renamed(record: Record[int], ids: Mapping[int, str]) -> Record[str]:
    def each(entrants: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(ids[entrant] for entrant in entrants)

    def table(old: results.Table[int]) -> results.Table[str]:
        came = None if old.came is None else each(old.came)
        return results.Table(each(old.seats), each(old.winners), old.scores, old.ending, came)

    cut = record.cut
    changes: Json = {
        "entrants": each(record.entrants),
        "rounds": tuple(tuple(map(table, tables)) for tables in record.rounds),
        "playing": tuple(map(each, record.playing)),
        "dropped": each(record.dropped),
        "disqualified": each(record.disqualified),
        "pools": tuple(map(each, record.pools)),
        "names": {},
        "cut": Cut(_renamed(cut.bracket, ids), cut.size, cut.split_places) if cut else None,
    }
    return Record(**vars(record) | changes)
