"""Moves for a second of CPU, flat out, on this site and on boardgame.io.

The servers take turns, so that a slow minute is slow for all.
"""

from collections.abc import Iterator
from statistics import median

from bench.figures import Figure
from bench.live.load import FLAT_OUT, WARM_UP, run, steady
from bench.live.servers import peer_server, prepare, site_server

ROUNDS = 3
DEFAULT_SECONDS = 12
MATCHES_PER_BARE_MOVE = 0.5
"""Windows keep a match to a move a second, so the number of matches sets the load. This many, for
each move a second at bare tables, fill the server. Far more would make moves miss their windows."""


def measure() -> Iterator[Figure]:
    prepare()
    with site_server(on_postgres=True) as site:
        run(site, WARM_UP)
        with peer_server(on_postgres=False) as peer:
            run(peer, WARM_UP)
            runs = [[run(server, FLAT_OUT) for server in (site, peer)] for _ in range(ROUNDS)]
        rounds = [[one.moves_per_cpu_second for one in pair] for pair in runs]
        yield Figure("Bare tables: moves in a CPU-second", "", [ours for ours, _ in rounds])
        yield Figure("  boardgame.io storing nothing", "", [theirs for _, theirs in rounds])
        yield Figure("  ratio", "times", [ours / theirs for ours, theirs in rounds], at_least=1.5)

        with peer_server(on_postgres=True) as peer:
            run(peer, WARM_UP)
            rate = run(peer, FLAT_OUT).moves_per_cpu_second
        at_once = round(MATCHES_PER_BARE_MOVE * median(one.moves / one.seconds for one, _ in runs))
        default = run(site, steady("default", at_once=at_once, pace=0, seconds=DEFAULT_SECONDS))
        yield Figure("Default tables: moves in a CPU-second", "", [default.moves_per_cpu_second])
        yield Figure("  matches at once", "", [at_once])
        yield Figure("  median wait", "ms", [default.median])
        yield Figure("  moves held", "%", [100 * default.held_share])
        yield Figure("  CPU", "cores", [default.cpu_seconds / default.seconds])
        yield Figure("  boardgame.io on PostgreSQL", "", [rate])
        ratio = default.moves_per_cpu_second / rate
        yield Figure("  ratio", "times", [ratio], at_least=10)
