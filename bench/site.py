"""Running the site and its commands, on loopback and in a data folder of the benchmark's own."""

import os
import re
import subprocess
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

RUN_PY = Path(__file__).resolve().parent.parent / "run.py"


@contextmanager
def running_site(
    folder: str, command: Sequence[str] = (str(RUN_PY),), /, **settings: str
) -> Iterator[tuple[psutil.Process, int]]:
    with subprocess.Popen(
        [sys.executable, *command, "--port", "0"],
        env=environment(folder) | settings,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            port = announced_port(server)
            get(port, "/healthz")
            yield psutil.Process(server.pid), port
        finally:
            server.terminate()


def announced_port(server: subprocess.Popen[str]) -> int:
    announcements = (re.search(r"running at .*:(\d+)/", line) for line in server.stdout or [])
    return int(next(filter(None, announcements))[1])


def manage(folder: str, *arguments: str, **settings: str) -> list[str]:
    """Run a management command, and return the words that it prints."""
    command = [sys.executable, str(RUN_PY), *arguments]
    return subprocess.check_output(command, env=environment(folder) | settings, text=True).split()


def get(port: int, path: str) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path)
    response = connection.getresponse()
    assert response.status == 200, f"{path} answered {response.status}"
    response.read()
    connection.close()


def environment(folder: str) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FMSF_") and name not in ("DATABASE_URL", "REDIS_URL")
    }
    return inherited | {"FMSF_DATA_DIR": folder}


@contextmanager
def scratch_database(server: str) -> Iterator[str]:
    name = f"fmsf_bench_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
