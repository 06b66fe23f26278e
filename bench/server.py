"""How quickly `python run.py` starts with no settings, and what it costs while nobody visits."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil

from bench.figures import Figure

RUN_PY = Path(__file__).resolve().parent.parent / "run.py"
RUNS = 5
IDLE_SECONDS = 10
PAGES = ["/", "/play/", "/rules/", "/tournaments/", "/leaderboard/", "/accounts/login/"]


def measure() -> list[Figure]:
    starts, megabytes, cpu = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        with _serving(folder):  # The cold start, which installs and migrates.
            pass
        for _ in range(RUNS):
            began = time.perf_counter()
            with _serving(folder) as (server, port):
                starts.append(time.perf_counter() - began)
                for page in PAGES:
                    _get(port, page)
                cpu.append(server.cpu_percent(IDLE_SECONDS))
                family = [server, *server.children(recursive=True)]
                megabytes.append(sum(member.memory_info().rss for member in family) / 1e6)
    return [
        Figure("Warm start, until /healthz answers", "s", starts, under=3),
        Figure("Idle server: resident memory", "MB", megabytes, under=150),
        Figure("Idle server: CPU", "% core", cpu),
    ]


@contextmanager
def _serving(folder: str) -> Iterator[tuple[psutil.Process, int]]:
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FMSF_") and name not in ("DATABASE_URL", "REDIS_URL")
    }
    command = [sys.executable, str(RUN_PY), "--port", "0"]
    with subprocess.Popen(
        command, env=env | {"FMSF_DATA_DIR": folder}, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            announcements = (
                re.search(r"running at .*:(\d+)/", line) for line in server.stdout or []
            )
            port = int(next(filter(None, announcements))[1])
            _get(port, "/healthz")
            yield psutil.Process(server.pid), port
        finally:
            server.terminate()


def _get(port: int, path: str) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path)
    response = connection.getresponse()
    assert response.status == 200, f"{path} answered {response.status}"
    response.read()
    connection.close()
