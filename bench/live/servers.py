"""The servers that are measured. Each has a new database."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from bench import site
from bench.live import services

PEER = Path(__file__).resolve().parent.parent / "peer"
SERVE = (str(site.RUN_PY.with_name("manage.py")), "serve")


@dataclass
class Server:
    dialect: str
    ports: list[int]
    """For each seat."""
    applications: list[psutil.Process]
    services: list[psutil.Process]
    seat: Callable[[str, int, int], object] = lambda kind, fresh, under_way: None
    """Deals matches, unless the load generator does that through the server's lobby."""
    spare: int | None = None
    """The port for sockets that are closed. Without one, that stops the run."""

    def cpu_seconds(self) -> float:
        parents = self.applications + self.services
        family = [member for p in parents for member in (p, *p.children(recursive=True))]
        return sum(sum(member.cpu_times()[:4]) for member in family)  # With ended children's.

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self.applications)


def prepare() -> None:
    """Install the load generator, and make room for its sockets."""
    installed, wanted = PEER / "node_modules/.package-lock.json", PEER / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=PEER, check=True)
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


@contextmanager
def site_server(*, on_postgres: bool, processes: int = 1) -> Iterator[Server]:
    """Run this site. With two processes each match has a player on each, which costs most."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        shared = {}
        if on_postgres:
            shared["DATABASE_URL"] = stack.enter_context(services.postgres())
            shared["REDIS_URL"] = stack.enter_context(services.redis())
        settings = {name: service.url for name, service in shared.items()}
        served = [
            stack.enter_context(site.running_site(folder, SERVE, **settings))
            for _ in range(processes)
        ]

        def seat(kind: str, fresh: int, under_way: int) -> object:
            command = [sys.executable, "-m", "bench.live.matches", kind, str(fresh), str(under_way)]
            env = site.environment(folder) | settings
            return json.loads(subprocess.check_output(command, env=env, cwd=site.RUN_PY.parent))

        yield Server(
            "site",
            [served[0][1], served[-1][1]],
            [process for process, _ in served],
            [service.process for service in shared.values()],
            seat,
        )


def peer_server(*, on_postgres: bool) -> AbstractContextManager[Server]:
    """Run boardgame.io."""
    return _node("server.js", on_postgres=on_postgres)


@contextmanager
def floor_server() -> Iterator[Server]:
    """Run a server that commits a row for each move, and does nothing else."""

    def seat(_kind: str, fresh: int, under_way: int) -> object:
        return [{"id": uuid.uuid4().hex, "keys": ["", ""]} for _ in range(fresh + under_way)]

    with _node("floor.js", on_postgres=True) as server:
        yield replace(server, dialect="site", seat=seat)


@contextmanager
def _node(program: str, *, on_postgres: bool) -> Iterator[Server]:
    with ExitStack() as stack:
        shared = [stack.enter_context(services.postgres())] if on_postgres else []
        server = stack.enter_context(
            subprocess.Popen(
                ["node", str(PEER / program), *(service.url for service in shared)],
                env=os.environ | {"NODE_ENV": "production"},
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        stack.callback(server.terminate)
        port = site.announced_port(server)
        yield Server("peer", [port] * 2, [psutil.Process(server.pid)], [s.process for s in shared])
