"""The CPU that a move costs at each kind of table, against a bare one, on PostgreSQL.

All kinds move at one rate, since a commit that is shared by more moves costs each of them less.
"""

from collections.abc import Iterator

from bench.figures import Figure
from bench.live.load import KINDS, WARM_UP, run, steady
from bench.live.servers import prepare, site_server

AT_ONCE, PACE, SECONDS = 750, 1.5, 12
GOALS = {"default": 1.5, "rated": 1.5, "characters": 1.5, "tournament": 1.5}


def measure() -> Iterator[Figure]:
    prepare()
    costs = {}
    with site_server(on_postgres=True) as server:
        run(server, WARM_UP)
        for kind in KINDS:
            one = run(server, steady(kind, at_once=AT_ONCE, pace=PACE, seconds=SECONDS))
            costs[kind] = one.cpu_ms_per_move
            yield Figure(f"{kind.capitalize()}: CPU for a move", "ms", [costs[kind]])
            yield Figure("  moves made", "a second", [one.moves / one.seconds])
            yield Figure("  matches ended", "", [one.finished])
            if kind != "bare":
                yield Figure("  moves held", "%", [100 * one.held_share])
                ratio = costs[kind] / costs["bare"]
                yield Figure("  over a bare table", "times", [ratio], under=GOALS.get(kind))
