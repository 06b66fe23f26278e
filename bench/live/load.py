"""One run of the load generator, bench/peer/load.js, with the server's cost read from outside."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import NamedTuple

from bench.live.servers import PEER, Server

TIMEOUT_SECONDS = 600
SETTLE_SECONDS = 2


class Load(NamedTuple):
    matches: int
    at_once: int
    pace: float
    """Seconds between one match's moves. With 0, it moves as soon as both seats have their view."""
    seconds: float
    """It stops then, or when every match is over."""


class Run(NamedTuple):
    moves: int
    finished: int
    seconds: float
    median: float
    p99: float
    longest: float
    absences: list[float]
    """For each socket that closed, the milliseconds until it had a view again, sorted."""
    cpu_seconds: float
    kb_per_socket: float
    opening: float
    """Seconds until every socket had its first view."""

    @property
    def moves_per_cpu_second(self) -> float:
        return self.moves / self.cpu_seconds


def run(server: Server, load: Load, meanwhile: Callable[[], None] = lambda: None) -> Run:
    plan = load._asdict() | {
        "dialect": server.dialect,
        "ports": server.ports,
        "spare": server.spare,
        "seated": server.seat(load.matches),
        "patience": TIMEOUT_SECONDS,
    }
    memory = server.memory()
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(plan, file)
        file.flush()
        command = ["node", str(PEER / "load.js"), file.name]
        pipe = subprocess.PIPE
        began = time.perf_counter()
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as generator:
            assert generator.stdin
            assert generator.stdout
            assert generator.stdout.readline() == "open\n", "The sockets did not open."
            opening = time.perf_counter() - began
            time.sleep(SETTLE_SECONDS)
            cpu_seconds = server.cpu_seconds()
            print("play", file=generator.stdin, flush=True)
            meanwhile()
            figures = json.loads(generator.stdout.readline())
            return Run(
                **figures,
                opening=opening,
                cpu_seconds=server.cpu_seconds() - cpu_seconds,
                kb_per_socket=(server.memory() - memory) / 1024 / (2 * load.matches),
            )
