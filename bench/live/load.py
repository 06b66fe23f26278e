"""One run of the load generator, bench/peer/load.js, with the server's cost read from outside."""

import json
import math
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import NamedTuple

from bench.live.servers import PEER, Server

TIMEOUT_SECONDS = 600
SETTLE_SECONDS = 1
KINDS = ("bare", "default", "rated", "characters", "tournament", "bot")
SHORT_MATCH = 35
"""Moves. Most matches have more."""
BEYOND_ONE_CORE = 5000
"""Moves a second."""


class Load(NamedTuple):
    matches: int
    at_once: int
    pace: float
    """Mean seconds between one match's moves. With 0, it moves as soon as it can."""
    seconds: float
    """It stops then, or when every match is over."""
    kind: str = "bare"
    """At any other kind of table, every second move is sent inside the Press window."""
    under_way: int = 0
    """So many of the matches begin at a random point of their game."""


def steady(kind: str, *, at_once: int, pace: float, seconds: float) -> Load:
    """Return a load of matches at all stages, in which a new one follows each that ends."""
    moves = at_once * seconds / (pace or 1)  # A window keeps a match to about one a second.
    if kind == "bare" and not pace:
        moves = BEYOND_ONE_CORE * seconds
    successors = math.ceil(moves / SHORT_MATCH)
    return Load(at_once + successors, at_once, pace, seconds, kind, under_way=at_once)


WARM_UP = Load(matches=20, at_once=20, pace=0, seconds=3)
FLAT_OUT = Load(matches=400, at_once=200, pace=0, seconds=8)


class Run(NamedTuple):
    moves: int
    """With those of bots."""
    held_share: float
    """Of the moves that were sent, those that the server held for a window."""
    finished: int
    seconds: float
    median: float
    """Milliseconds until every seat has a move's view. A held move's begin as the window closes."""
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

    @property
    def cpu_ms_per_move(self) -> float:
        return 1000 * self.cpu_seconds / self.moves


def run(server: Server, load: Load, meanwhile: Callable[[], None] = lambda: None) -> Run:
    plan = load._asdict() | {
        "dialect": server.dialect,
        "ports": server.ports,
        "spare": server.spare,
        "seated": server.seat(load.kind, load.matches - load.under_way, load.under_way),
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
            cpu_seconds = server.cpu_seconds() - cpu_seconds
            cpu_seconds += _backlog(server, busy=cpu_seconds / figures["seconds"])
            return Run(
                **figures,
                opening=opening,
                cpu_seconds=cpu_seconds,
                kb_per_socket=(server.memory() - memory) / 1024 / (2 * load.matches),
            )


def _backlog(server: Server, *, busy: float) -> float:
    """Return the CPU seconds of work that the moves left behind, such as queued tasks.

    It is over when the server uses less than a third of the cores that it did while `busy`.
    """
    step, began = 0.5, server.cpu_seconds()
    latest = began
    for _ in range(60):
        time.sleep(step)
        if (now := server.cpu_seconds()) - latest < step * busy / 3:
            break
        latest = now
    return latest - began
