"""Five servers under the same loads. They take turns, so that a slow minute is slow for all."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from bench.figures import Figure
from bench.live.load import Load, Run, run
from bench.live.servers import Server, floor_server, peer_server, prepare, site_server

IN_MEMORY, ON_POSTGRES = "Peer in memory", "Peer on PostgreSQL"
ONE, TWO, SQLITE = "One process", "Two processes", "SQLite"
FLOOR = "A bare commit"

WARM_UP = Load(matches=20, at_once=20, pace=0, seconds=5)
IDLING = Load(matches=2000, at_once=2000, pace=10, seconds=10)
FLAT_OUT = Load(matches=400, at_once=200, pace=0, seconds=15)
PACED = Load(matches=500, at_once=500, pace=2, seconds=20)
LIGHT = Load(matches=100, at_once=100, pace=2, seconds=20)
"""On a slow machine, PACED is more than the peer on PostgreSQL can take, and times its queue."""
FULL = Load(matches=5000, at_once=5000, pace=2, seconds=30)
ROUNDS = 5
MAX_KB_PER_SOCKET = 35

Runs = dict[str, list[Run]]


def measure() -> Iterator[Figure]:
    prepare()
    with ExitStack() as stack:
        servers = {
            IN_MEMORY: stack.enter_context(peer_server(on_postgres=False)),
            ON_POSTGRES: stack.enter_context(peer_server(on_postgres=True)),
            ONE: stack.enter_context(site_server(on_postgres=True)),
            TWO: stack.enter_context(site_server(on_postgres=True, processes=2)),
            SQLITE: stack.enter_context(site_server(on_postgres=False)),
        }
        _in_turn(servers, WARM_UP)
        yield from _memory(_in_turn(servers, IDLING))  # First, while no heap has room to spare.
        yield from _cost(_in_turn(servers, FLAT_OUT, ROUNDS))
        with floor_server() as floor:
            run(floor, WARM_UP)
            for load in (LIGHT, PACED):
                yield from _latency(_in_turn(servers | {FLOOR: floor}, load), load)
        del servers[ON_POSTGRES]  # This is many times what it can take.
        yield from _capacity(_in_turn(servers, FULL))


def _in_turn(servers: dict[str, Server], load: Load, rounds: int = 1) -> Runs:
    runs: Runs = {name: [] for name in servers}
    for _ in range(rounds):
        for name, server in servers.items():
            runs[name].append(run(server, load))
    return runs


def _memory(runs: Runs) -> Iterator[Figure]:
    for server, [one] in runs.items():
        budget = None if server in (IN_MEMORY, ON_POSTGRES) else MAX_KB_PER_SOCKET
        yield Figure(f"{server}: memory for a socket", "KB", [one.kb_per_socket], under=budget)


def _cost(runs: Runs) -> Iterator[Figure]:
    yield from _each(runs, "moves in a CPU-second", "", lambda r: r.moves_per_cpu_second)
    for peer, goal in ((IN_MEMORY, 1), (ON_POSTGRES, 10)):
        ratios = _ratios(runs, peer, lambda r: r.moves_per_cpu_second)
        yield Figure(f"  over: {peer}", "times", ratios, at_least=goal)


def _latency(runs: Runs, load: Load) -> Iterator[Figure]:
    yield from _each(runs, f"{load.matches} matches, median", "ms", lambda r: r.median)
    ratios = _ratios(runs, ON_POSTGRES, lambda r: r.median)
    yield Figure(f"  over: {ON_POSTGRES}", "times", ratios, under=0.333)
    yield from _each(runs, f"{load.matches} matches, p99", "ms", lambda r: r.p99)


def _capacity(runs: Runs) -> Iterator[Figure]:
    due = FULL.matches * FULL.seconds / FULL.pace
    yield from _each(runs, "5,000, moves made", "% of due", lambda r: 100 * r.moves / due)
    yield from _each(runs, "5,000, median", "ms", lambda r: r.median)
    yield from _each(runs, "5,000, p99", "ms", lambda r: r.p99)
    yield from _each(runs, "5,000, CPU", "cores", lambda r: r.cpu_seconds / r.seconds)
    yield from _each(runs, "5,000, opening sockets", "s", lambda r: r.opening)


def _each(runs: Runs, name: str, unit: str, read: Callable[[Run], float]) -> Iterator[Figure]:
    for server, its_runs in runs.items():
        yield Figure(f"{server}: {name}", unit, [read(one) for one in its_runs])


def _ratios(runs: Runs, peer: str, read: Callable[[Run], float]) -> list[float]:
    """Return the figure of one process on PostgreSQL divided by the peer's, for each round."""
    return [read(ours) / read(theirs) for ours, theirs in zip(runs[ONE], runs[peer], strict=True)]
