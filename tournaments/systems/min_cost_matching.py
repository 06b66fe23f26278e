"""Minimum-cost matching of people, who are numbered from 0."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count

Pair = tuple[int, int]
Costs = Mapping[Pair, int]
"""The cost of each allowed pair, which has its lower number first."""


def cheapest_matching(costs: Costs) -> list[Pair]:
    """Return as many pairs as possible, at the least total cost."""
    import rustworkx  # It brings numpy, which an idle server can do without.

    if not costs:
        return []
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def matchings_by_cost(costs: Costs, people: int) -> Iterator[list[Pair]]:
    """Yield every way to pair all the people, cheapest first (Lawler's method)."""
    queue: list[tuple[int, int, list[Pair], list[Pair], frozenset[Pair]]] = []
    arrivals = count()

    def consider(kept: list[Pair], banned: frozenset[Pair]) -> None:
        taken = {person for pair in kept for person in pair}
        left = {p: cost for p, cost in costs.items() if p not in banned and taken.isdisjoint(p)}
        rest = cheapest_matching(left)
        if 2 * len(kept + rest) == people:
            total = sum(costs[pair] for pair in kept + rest)
            heapq.heappush(queue, (total, next(arrivals), kept, rest, banned))

    consider([], frozenset())
    while queue:
        _, _, kept, rest, banned = heapq.heappop(queue)
        yield sorted(kept + rest)
        for index, pair in enumerate(rest[:-1]):
            consider(kept + rest[:index], banned | {pair})
