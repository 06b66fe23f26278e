"""Choose the pairs and the bye of a two-seat Swiss round. People are their ranks, from 0."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from tournaments.systems.min_cost_matching import Pair, cheapest_matching, matchings_by_cost
from tournaments.systems.rematch_search import Field, RematchSearch

_MAX_CANDIDATES = 1000
"""More than all the pairings of ten people."""


class Choice(NamedTuple):
    pairs: list[Pair]
    bye: int | None
    safe_rounds: int
    """How many later rounds are known to need no rematch."""
    looked_ahead: bool = False
    """Whether a closer pairing was passed over to avoid a rematch in those rounds."""


def choose_pairs(field: Field, points: Sequence[int], waiting: list[int], later: int) -> Choice:
    """Pair those waiting, with `later` rounds to come.

    The priorities are: no rematch now, none for as many later rounds as possible, the bye for the
    lowest-ranked of those with the fewest, and then the smallest gaps in points.
    """
    byes: list[int | None] = [None]
    if len(waiting) % 2:
        byes = [*sorted(set(waiting) & set(field.due_a_bye()), reverse=True)]
    search = RematchSearch()
    for rounds in range(min(later, field.max_rounds()), -1, -1):
        for bye in byes:
            order = _PairingOrder(
                field.after([], bye), points, [one for one in waiting if one != bye]
            )
            if found := _closest_safe_pairing(order, rounds, search):
                pairs, passed_over = found
                return Choice(pairs, bye, rounds, rounds > 0 and passed_over)
    return _fewest_rematches(field, points, waiting)


class _PairingOrder:
    """People ordered so that ideally the first meets the second, the third the fourth, etc."""

    def __init__(self, field: Field, points: Sequence[int], people: list[int]) -> None:
        self.field, self.points = field, points
        self.people = list(_fold_point_groups(people, points))
        self.index = {person: index for index, person in enumerate(self.people)}
        widest = max((points[one] - points[people[-1]] for one in people), default=0)
        self._square = len(people) ** 2
        self._gap = self._square * (len(people) * widest**2 + 1)
        self.rematch = self._gap * (len(people) * widest + 1)

    def cost(self, pair: Pair) -> int:
        """Weigh the gap in points first, then its square, then the distance in the order."""
        one, other = pair
        gap = abs(self.points[one] - self.points[other])
        cost = gap * self._gap + gap**2 * self._square + abs(self.index[one] - self.index[other])
        return cost + self.rematch * self.is_rematch(pair)

    def is_rematch(self, pair: Pair) -> bool:
        return not self.field.unmet[pair[0]] >> pair[1] & 1

    def costs(self, reach: int, *, rematches: bool = False) -> dict[Pair, int]:
        pairs = (
            (min(one, other), max(one, other))
            for index, one in enumerate(self.people, start=1)
            for other in self.people[index : index + reach]
        )
        return {pair: self.cost(pair) for pair in pairs if rematches or not self.is_rematch(pair)}

    def reach(self) -> int:
        """Return the greatest distance in the order that the cheapest pairing can span.

        Two who are far apart could trade partners with anybody between them at no loss, unless a
        rematch forbade it, and each of their past opponents forbids one such trade.
        """
        unmet = self.field.unmet
        return 2 * max((len(unmet) - 1 - others.bit_count() for others in unmet), default=0) + 1


def _fold_point_groups(people: list[int], points: Sequence[int]) -> Iterator[int]:
    """On equal points, set the top half against the bottom. An odd one out gets the next best."""
    has_floater = False
    for _, equals in groupby(people, key=points.__getitem__):
        group = list(equals)
        if has_floater:
            yield group.pop(0)
        half, has_floater = len(group) // 2, len(group) % 2 == 1
        for pair in zip(group[:half], group[half:], strict=False):
            yield from pair
        yield from group[2 * half :]


def _closest_safe_pairing(
    order: _PairingOrder, rounds: int, search: RematchSearch
) -> tuple[list[Pair], bool] | None:
    """Return the closest pairing that leaves `rounds` possible, and whether one was skipped."""
    field, people = order.field, len(order.people)
    if rounds == 0 or field.surely_allows(rounds + 1):
        pairs = cheapest_matching(order.costs(order.reach()))
        return (pairs, False) if 2 * len(pairs) == people else None
    if (fallback := search.find_pairing(field, order.people, rounds)) is None:
        return None
    candidates = islice(matchings_by_cost(order.costs(people), people), _MAX_CANDIDATES)
    for passed_over, pairs in enumerate(candidates):
        if pairs == sorted(fallback) or search.allows(field.after(pairs), rounds):
            return pairs, passed_over > 0
        if search.is_over_budget:
            break
    return sorted(fallback), True


def _fewest_rematches(field: Field, points: Sequence[int], waiting: list[int]) -> Choice:
    """Pair with the fewest rematches, even if that gives somebody a second bye."""
    byes: list[int | None] = [None]
    if len(waiting) % 2:
        byes = [*sorted(waiting, key=lambda one: (field.byes[one], -one))]

    def without(bye: int | None) -> tuple[int, Choice]:
        order = _PairingOrder(field, points, [one for one in waiting if one != bye])
        pairs = cheapest_matching(order.costs(len(waiting), rematches=True))
        return sum(map(order.is_rematch, pairs)), Choice(pairs, bye, 0)

    return min(map(without, byes), key=lambda option: option[0])[1]
