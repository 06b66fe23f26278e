"""Up to 5,000 default matches in one process on PostgreSQL, each moving every 2 s."""

from collections.abc import Iterator

from bench.figures import Figure
from bench.live.load import WARM_UP, run, steady
from bench.live.servers import prepare, site_server

GOAL = 5000
SMALLER = (1000, 2000, 3000)
"""For a machine that cannot hold the goal."""


def measure() -> Iterator[Figure]:
    prepare()
    with site_server(on_postgres=True) as server:
        run(server, WARM_UP)
        for count in (*SMALLER, GOAL):
            load = steady("default", at_once=count, pace=2, seconds=16)
            one = run(server, load)
            yield Figure(f"{count:,} default matches: 99th percentile", "ms", [one.p99], under=250)
            yield Figure("  median", "ms", [one.median])
            due = count * load.seconds / load.pace
            yield Figure("  moves made", "% of due", [100 * one.moves / due])
            yield Figure("  moves held", "%", [100 * one.held_share])
            yield Figure("  CPU", "cores", [one.cpu_seconds / one.seconds])
