"""One process's memory for a socket, and its moves for a second of CPU, on SQLite."""

from collections.abc import Iterator

from bench.figures import Figure
from bench.live.load import FLAT_OUT, WARM_UP, Load, run
from bench.live.servers import prepare, site_server

RUNS = 3
IDLING = Load(matches=2000, at_once=2000, pace=10, seconds=10)
MAX_KB_PER_SOCKET = 35


def measure() -> Iterator[Figure]:
    prepare()
    with site_server(on_postgres=False) as server:
        run(server, WARM_UP)
        kilobytes = run(server, IDLING).kb_per_socket  # First, while the heap has no room to spare.
        yield Figure("Memory for a socket", "KB", [kilobytes], under=MAX_KB_PER_SOCKET)
        rates = [run(server, FLAT_OUT).moves_per_cpu_second for _ in range(RUNS)]
        yield Figure("Moves in a CPU-second", "", rates)
