"""Moves for a second of CPU, flat out, on this site and on boardgame.io.

The servers take turns, so that a slow minute is slow for all.
"""

from collections.abc import Iterator
from statistics import median

from bench.figures import Figure
from bench.live.load import FLAT_OUT, WARM_UP, run, steady
from bench.live.servers import peer_server, prepare, site_server

ROUNDS = 3
DEFAULT_FLAT_OUT = steady("default", at_once=4000, pace=0, seconds=12)
"""Windows keep a match to about a move a second, so it takes thousands to fill a core."""


def measure() -> Iterator[Figure]:
    prepare()
    with site_server(on_postgres=True) as site:
        run(site, WARM_UP)
        with peer_server(on_postgres=False) as peer:
            run(peer, WARM_UP)
            rounds = [
                [run(server, FLAT_OUT).moves_per_cpu_second for server in (site, peer)]
                for _ in range(ROUNDS)
            ]
        yield Figure("Bare tables: moves in a CPU-second", "", [ours for ours, _ in rounds])
        yield Figure("  boardgame.io storing nothing", "", [theirs for _, theirs in rounds])
        yield Figure("  ratio", "times", [ours / theirs for ours, theirs in rounds], at_least=1.5)

        with peer_server(on_postgres=True) as peer:
            run(peer, WARM_UP)
            before = run(peer, FLAT_OUT)
            default = run(site, DEFAULT_FLAT_OUT)
            rates = [before.moves_per_cpu_second, run(peer, FLAT_OUT).moves_per_cpu_second]
        yield Figure("Default tables: moves in a CPU-second", "", [default.moves_per_cpu_second])
        yield Figure("  moves held", "%", [100 * default.held_share])
        yield Figure("  CPU", "cores", [default.cpu_seconds / default.seconds])
        yield Figure("  boardgame.io on PostgreSQL", "", rates)
        ratio = default.moves_per_cpu_second / median(rates)
        yield Figure("  ratio", "times", [ratio], at_least=10)
