"""One process's memory for a socket, and its moves for a second of CPU, on SQLite.

The loads are those of `python -m bench live`, without the other servers.
"""

from collections.abc import Iterator

from bench.figures import Figure
from bench.live.comparison import FLAT_OUT, IDLING, MAX_KB_PER_SOCKET, WARM_UP
from bench.live.load import run
from bench.live.servers import prepare, site_server

RUNS = 3


def measure() -> Iterator[Figure]:
    prepare()
    with site_server(on_postgres=False) as server:
        run(server, WARM_UP)
        kilobytes = run(server, IDLING).kb_per_socket  # First, while the heap has no room to spare.
        yield Figure("Memory for a socket", "KB", [kilobytes], under=MAX_KB_PER_SOCKET)
        rates = [run(server, FLAT_OUT).moves_per_cpu_second for _ in range(RUNS)]
        yield Figure("Moves in a CPU-second", "", rates)
