"""From a Swiss, a round robin or pools into a bracket."""

from dataclasses import replace

from tournaments.systems import elimination, points_standings
from tournaments.systems.record import Cut, Record, System
from tournaments.systems.results import Id
from tournaments.systems.standings import Standing, shared_places

_PODIUM = 3
"""Third place is never split: it is shared, or played for."""


def qualifiers(record: Record[Id], size: int | None = None) -> tuple[Id, ...]:
    """The best of those still here, in order. The higher seed comes first in a shared place."""
    return tuple(row.id for row in _contenders(record)[:size])


def bracket_of(record: Record[Id], cut: Cut[Id]) -> Record[Id]:
    """As it was seeded, or as it would be now."""
    entrants = cut.bracket.entrants or qualifiers(record, cut.size)
    return replace(
        cut.bracket,
        entrants=entrants,
        dropped=tuple(one for one in entrants if one in (*record.dropped, *cut.bracket.dropped)),
        disqualified=tuple(one for one in entrants if one in _disqualified(record)),
        names=record.names,
    )


def warnings(record: Record[Id], cut: Cut[Id]) -> tuple[str, ...]:
    """Until the bracket has begun, says so if the cut runs through a shared place."""
    rows = _contenders(record)
    if cut.bracket.entrants or cut.size is None or cut.size >= len(rows):
        return ()
    if (place := rows[cut.size].place) != rows[cut.size - 1].place:
        return ()
    level = record.listed(row.id for row in rows if row.place == place)
    return (f"{level} are level at the cut, so the higher seeds go through.",)


def standings(record: Record[Id], cut: Cut[Id]) -> list[Standing[Id]]:
    """The bracket's places, then everyone else. Points and tie-breaks are the first stage's.

    Those who are still in the bracket keep the first stage's order.
    """
    splits = record.system is System.POOL if cut.split_places is None else cut.split_places
    bracket = bracket_of(record, cut)
    finishes = {row.id: row for row in elimination.standings(bracket)}
    is_open = not elimination.is_over(bracket)
    disqualified, first_stage = _disqualified(record), points_standings.standings(record)

    def judge(row: Standing[Id]) -> tuple[int, int, str]:
        if row.id in disqualified:
            return len(first_stage) + 2, 0, f"{record.name(row.id)} was disqualified."
        if (finish := finishes.get(row.id)) is None:
            return len(first_stage) + 1, row.place, row.why
        if is_open and finish.place == 1:
            return finish.place, row.place, finish.why
        if splits and finish.place > _PODIUM:
            why = f"{finish.why[:-1]}, and came into the bracket in place {row.place}."
            return finish.place, row.place, why
        return finish.place, 0, finish.why

    verdicts = {row.id: judge(row) for row in first_stage}
    weight = len(first_stage) + 1
    places = shared_places({one: -(a * weight + b) for one, (a, b, _) in verdicts.items()})
    rows = (replace(row, place=places[row.id], why=verdicts[row.id][2]) for row in first_stage)
    return sorted(rows, key=lambda row: row.place)


def _contenders(record: Record[Id]) -> list[Standing[Id]]:
    gone = record.gone | (record.cut.bracket.gone if record.cut else set())
    return [row for row in points_standings.standings(record) if row.id not in gone]


def _disqualified(record: Record[Id]) -> set[Id]:
    return {*record.disqualified, *(record.cut.bracket.disqualified if record.cut else ())}
