"""Seat a Swiss round at tables of three to six. People are their ranks, from 0."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from math import ceil
from random import Random

Seating = list[list[int]]

_SWAP_DISTANCE = 8
"""How many tables up or down somebody may be moved in one step."""
_STEPS_PER_PERSON = 25
_TABU_STEPS = 7
_EXHAUSTIVE_UP_TO = 24
_MAX_BRANCHES = 60_000
"""Enough for every seating of twelve people."""


def table_sizes(people: int, table_size: int) -> list[int]:
    """Size the fewest tables that seat everyone, overfilling rather than leaving one of two."""
    tables = max(1, min(ceil(people / table_size), people // 3))
    return [people // tables + (table < people % tables) for table in range(tables)]


def choose_tables(
    people: list[int], table_size: int, points: Sequence[int], met: Sequence[Counter[int]]
) -> Seating:
    """Seat people with the fewest repeat meetings found, then as close in points as possible."""
    planned = table_sizes(len(people), table_size)
    search = _SeatingSearch(points, met)
    tables = [people[start:end] for start, end in pairwise([0, *accumulate(planned)])]
    tables = search.hill_climb(search.tabu_search(tables))
    if len(people) <= _EXHAUSTIVE_UP_TO:
        tables = search.branch_and_bound(people, tables)
    return sorted(map(sorted, tables))


class _SeatingSearch:
    def __init__(self, points: Sequence[int], met: Sequence[Counter[int]]) -> None:
        self._points, self._met = points, met
        pairs = 3 * len(points)
        self._again = pairs * (max(points) - min(points)) + 1
        self._repeat = self._again * (pairs * max(times.total() for times in met) + 1)

    def cost(self, one: int, table: Sequence[int], leaving: int | None = None) -> int:
        """Weigh repeat meetings first, then how often the two have met, then gaps in points."""
        points, met, total = self._points, self._met[one], 0
        for other in table:
            if other != one and other != leaving:
                total += abs(points[one] - points[other])
                if other in met:
                    total += self._repeat + met[other] * self._again
        return total

    def total(self, tables: Seating) -> int:
        return sum(self.cost(one, table) for table in tables for one in table) // 2

    def tabu_search(self, tables: Seating) -> Seating:
        """Reduce repeats: somebody with one makes their best swap, even if it is a bad one."""
        rng, people = Random(0), sum(map(len, tables))
        best = [*map(list, tables)]
        cost = least = self.total(tables)
        moved_at: dict[int, int] = {}
        repeaters_at = {number: self._repeaters(table) for number, table in enumerate(tables)}
        for step in range(min(_STEPS_PER_PERSON * people, 1500 + people)):
            if not (numbers := [number for number, repeaters in repeaters_at.items() if repeaters]):
                break
            one = rng.choice(repeaters_at[here := rng.choice(numbers)])
            swaps = [
                (
                    self._swap_cost(one, tables[here], other, tables[there]),
                    rng.random(),
                    there,
                    other,
                )
                for there in _nearby(here, len(tables))
                for other in tables[there]
                if moved_at.get(other, -_TABU_STEPS) + _TABU_STEPS <= step
            ]
            if not swaps:
                continue
            change, _, there, other = min(swaps)
            _swap(one, tables[here], other, tables[there])
            repeaters_at |= {number: self._repeaters(tables[number]) for number in (here, there)}
            moved_at[one] = moved_at[other] = step
            if (cost := cost + change) < least:
                least, best = cost, [*map(list, tables)]
        return best

    def hill_climb(self, tables: Seating) -> Seating:
        """Make swaps until none helps."""
        unsettled = set(range(len(tables)))
        while unsettled:
            here = unsettled.pop()
            for there in _nearby(here, len(tables)):
                swaps = ((one, other) for one in tables[here] for other in tables[there])
                for one, other in swaps:
                    if self._swap_cost(one, tables[here], other, tables[there]) < 0:
                        _swap(one, tables[here], other, tables[there])
                        unsettled |= {here, there}
                        break
        return tables

    def branch_and_bound(self, people: list[int], known: Seating) -> Seating:
        """Improve on the known seating, within _MAX_BRANCHES."""
        least, branches = self.total(known), 0

        def extend(tables: Seating, left: list[int], planned: list[int], cost: int) -> None:
            nonlocal known, least, branches
            if not left:
                known, least = tables, cost
            for size in set(planned):
                others = planned.copy()
                others.remove(size)
                for mates in combinations(left[1:], size - 1):
                    if (branches := branches + 1) > _MAX_BRANCHES:
                        return
                    table = [left[0], *mates]
                    if (so_far := cost + self.total([table])) < least:
                        rest = [one for one in left if one not in table]
                        extend([*tables, table], rest, others, so_far)

        extend([], people, [*map(len, known)], 0)
        return known

    def _repeaters(self, table: list[int]) -> list[int]:
        return [one for one in table if any(other in self._met[one] for other in table)]

    def _swap_cost(self, one: int, here: list[int], other: int, there: list[int]) -> int:
        after = self.cost(one, there, leaving=other) + self.cost(other, here, leaving=one)
        return after - self.cost(one, here) - self.cost(other, there)


def _nearby(table: int, tables: int) -> list[int]:
    numbers = range(max(table - _SWAP_DISTANCE, 0), min(table + _SWAP_DISTANCE + 1, tables))
    return [number for number in numbers if number != table]


def _swap(one: int, here: list[int], other: int, there: list[int]) -> None:
    here[here.index(one)], there[there.index(other)] = other, one
