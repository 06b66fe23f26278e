"""The cut from a Swiss, a round robin or pools into a bracket."""

from dataclasses import replace

from tournaments.systems import elimination, points_standings
from tournaments.systems.record import Cut, Record, System, departed_entrants, disqualified_entrants
from tournaments.systems.results import Id
from tournaments.systems.standings import Standing, shared_places

_PODIUM = 3
"""Third place is never split: it is shared, or played for."""


def qualifiers(record: Record[Id], size: int | None = None) -> tuple[Id, ...]:
    """Return the best entrants who have not left. In a shared place, the higher seed is first."""
    return tuple(row.id for row in _contenders(record)[:size])


def bracket_of(record: Record[Id], cut: Cut[Id]) -> Record[Id]:
    """Return the bracket after the cut: as it was seeded, or as it would be seeded now."""
    entrants = cut.bracket.entrants or qualifiers(record, cut.size)
    return replace(
        cut.bracket,
        entrants=entrants,
        dropped=tuple(one for one in entrants if one in (*record.dropped, *cut.bracket.dropped)),
        disqualified=tuple(one for one in entrants if one in disqualified_entrants(record)),
        names=record.names,
    )


def warnings(record: Record[Id], cut: Cut[Id]) -> tuple[str, ...]:
    """Warn if the cut runs through a shared place, until the bracket has begun."""
    rows = _contenders(record)
    if cut.bracket.entrants or cut.size is None or cut.size >= len(rows):
        return ()
    if (place := rows[cut.size].place) != rows[cut.size - 1].place:
        return ()
    level = record.listed(row.id for row in rows if row.place == place)
    return (f"{level} are level at the cut, so the higher seeds go through.",)


def standings(record: Record[Id], cut: Cut[Id]) -> list[Standing[Id]]:
    """Rank the bracket, then everyone else. Points and tie-breaks are the first stage's.

    Those who are still in the bracket keep the first stage's order.
    """
    splits = record.system is System.POOL if cut.split_places is None else cut.split_places
    bracket = bracket_of(record, cut)
    finishes = {row.id: row for row in elimination.standings(bracket)}
    is_open = not elimination.is_over(bracket)
    disqualified, first_stage = disqualified_entrants(record), points_standings.standings(record)

    def rank(row: Standing[Id]) -> tuple[int, int, str]:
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

    ranks = {row.id: rank(row) for row in first_stage}
    weight = len(first_stage) + 1
    places = shared_places({one: -(a * weight + b) for one, (a, b, _) in ranks.items()})
    rows = (replace(row, place=places[row.id], why=ranks[row.id][2]) for row in first_stage)
    return sorted(rows, key=lambda row: row.place)


def _contenders(record: Record[Id]) -> list[Standing[Id]]:
    gone = departed_entrants(record)
    return [row for row in points_standings.standings(record) if row.id not in gone]
