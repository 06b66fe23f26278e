"""How quickly `python run.py` starts with no settings, and what it costs while nobody visits."""

import tempfile
import time

from bench.figures import Figure
from bench.site import get, running_site

RUNS = 5
IDLE_SECONDS = 10
PAGES = ["/", "/play/", "/rules/", "/tournaments/", "/leaderboard/", "/accounts/login/"]


def measure() -> list[Figure]:
    starts, megabytes, cpu = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        with running_site(folder):  # The cold start, which installs and migrates.
            pass
        for _ in range(RUNS):
            began = time.perf_counter()
            with running_site(folder) as (server, port):
                starts.append(time.perf_counter() - began)
                for page in PAGES:
                    get(port, page)
                cpu.append(server.cpu_percent(IDLE_SECONDS))
                family = [server, *server.children(recursive=True)]
                megabytes.append(sum(member.memory_info().rss for member in family) / 1e6)
    return [
        Figure("Warm start, until /healthz answers", "s", starts, under=3),
        Figure("Idle server: resident memory", "MB", megabytes, under=150),
        Figure("Idle server: CPU", "% core", cpu),
    ]
