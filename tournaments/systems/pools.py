"""Divide fencers into pools. Each pool is then played as a round robin."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Generic

from tournaments.systems.results import Id

Pools = tuple[tuple[Id, ...], ...]


def draw(seeded: Sequence[Id], size: int, clubs: Mapping[Id, str] | None = None) -> Pools[Id]:
    """Make the fewest pools of up to `size`, but leave nobody alone in a pool."""
    return snake(seeded, max(1, min(ceil(len(seeded) / size), len(seeded) // 2)), clubs)


def snake(seeded: Sequence[Id], count: int, clubs: Mapping[Id, str] | None = None) -> Pools[Id]:
    """Deal the seeds to and fro across the pools, and spread each club as evenly as possible."""
    grid = _Grid(seeded, count, clubs or {})
    while crowding := grid.crowding():
        grid.relieve(*crowding)
    return tuple(tuple(row[pool] for row in grid.rows if pool in row) for pool in range(count))


class _Grid(Generic[Id]):
    """Each row is one pass of the snake. Fencers move only along their row, so pools stay even."""

    def __init__(self, seeded: Sequence[Id], count: int, clubs: Mapping[Id, str]) -> None:
        self.count = count
        self.clubs = {one: " ".join(club.casefold().split()) for one, club in clubs.items()}
        self.rows: list[dict[int, Id]] = [{} for _ in range(ceil(len(seeded) / count))]
        self.members: dict[str, Counter[int]] = {club: Counter() for club in self.clubs.values()}
        for index, fencer in enumerate(seeded):
            row, step = divmod(index, count)
            self._put(fencer, self.rows[row], count - 1 - step if row % 2 else step)

    def crowding(self) -> tuple[str, int, int] | None:
        """Find a club, a pool with too many of its fencers, and the nearest with too few."""
        for club, members in self.members.items():
            for full, most in members.most_common(1):
                if short := [pool for pool in range(self.count) if members[pool] < most - 1]:
                    return club, full, min(short, key=lambda pool: abs(pool - full))
        return None

    def relieve(self, club: str, full: int, short: int) -> None:
        """Move the club's lowest seed. If the displaced fencer crowds their own club, repeat."""
        rows = self.rows[::-1]
        while club and self.members[club][full] > self.members[club][short] + 1:
            row = next(row for row in rows if self._club(row, full) == club)
            rows.remove(row)
            club = self._club(row, short)
            moving = [
                (to, self._take(row, at)) for at, to in ((full, short), (short, full)) if at in row
            ]
            for pool, fencer in moving:
                self._put(fencer, row, pool)

    def _club(self, row: dict[int, Id], pool: int) -> str:
        return self.clubs.get(row[pool], "") if pool in row else ""

    def _put(self, fencer: Id, row: dict[int, Id], pool: int) -> None:
        row[pool] = fencer
        if club := self._club(row, pool):
            self.members[club][pool] += 1

    def _take(self, row: dict[int, Id], pool: int) -> Id:
        if club := self._club(row, pool):
            self.members[club][pool] -= 1
        return row.pop(pool)
