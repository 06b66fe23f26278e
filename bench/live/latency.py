"""The time from a move to its views in 500 paced matches, against a bare commit on PostgreSQL."""

from collections.abc import Iterator
from statistics import median

from bench.figures import Figure
from bench.live.load import WARM_UP, Run, run, steady
from bench.live.servers import Server, floor_server, prepare, site_server

ROUNDS = 2


def measure() -> Iterator[Figure]:
    prepare()
    with floor_server() as floor, site_server(on_postgres=True) as site:
        for server in (floor, site):
            run(server, WARM_UP)
        turns = [(floor, "bare"), (site, "bare"), (site, "default")]
        rounds = [[_paced(server, kind) for server, kind in turns] for _ in range(ROUNDS)]
    commits, bare, default = map(list, zip(*rounds, strict=True))
    yield from _figures("A bare commit", commits)
    for name, runs in (("Bare tables", bare), ("Default tables", default)):
        yield from _figures(name, runs)
        ratio = median(one.median for one in runs) / median(one.median for one in commits)
        yield Figure("  median, over a bare commit's", "times", [ratio], under=1.5)

    for name, on_postgres, processes in (("two processes", True, 2), ("SQLite", False, 1)):
        with site_server(on_postgres=on_postgres, processes=processes) as site:
            run(site, WARM_UP)
            yield from _figures(f"Default tables, {name}", [_paced(site, "default")])


def _paced(server: Server, kind: str) -> Run:
    return run(server, steady(kind, at_once=500, pace=2, seconds=8))


def _figures(name: str, runs: list[Run]) -> Iterator[Figure]:
    yield Figure(f"{name}: median", "ms", [one.median for one in runs])
    yield Figure("  99th percentile", "ms", [one.p99 for one in runs])
    yield Figure("  CPU for a move", "ms", [one.cpu_ms_per_move for one in runs])
