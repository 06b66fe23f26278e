"""5,000 default matches in one process on PostgreSQL, each moving every 2 s."""

from collections.abc import Iterator

from bench.figures import Figure
from bench.live.load import WARM_UP, run, steady
from bench.live.servers import prepare, site_server

LOAD = steady("default", at_once=5000, pace=2, seconds=24)


def measure() -> Iterator[Figure]:
    prepare()
    with site_server(on_postgres=True) as server:
        run(server, WARM_UP)
        one = run(server, LOAD)
    due = LOAD.at_once * LOAD.seconds / LOAD.pace
    yield Figure("5,000 default matches: 99th percentile", "ms", [one.p99], under=250)
    yield Figure("  median", "ms", [one.median])
    yield Figure("  moves made", "% of due", [100 * one.moves / due])
    yield Figure("  moves held", "%", [100 * one.held_share])
    yield Figure("  CPU", "cores", [one.cpu_seconds / one.seconds])
    yield Figure(f"  opening {2 * LOAD.matches:,} sockets", "s", [one.opening])
