"""A large Swiss: pairing it, storing its results and rounds on SQLite, and rating many results."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from bench.figures import Figure
from bench.site import RUN_PY, environment
from tournaments.systems.rating_formula import rate
from tournaments.systems.reading import read
from tournaments.systems.record import Record, System
from tournaments.systems.results import Result, Table
from tournaments.systems.tournament import pair
from tournaments.systems.writing import write

ENTRANTS = 1024
FEW_ENTRANTS = 102
ONLINE_ENTRANTS = 512
ROUNDS = 10
RESULTS = 100_000
PLAYERS = 5000
RUNS = 5
STEPS = {
    "start": "starting",
    "round": "opening a round",
    "endings": "255 matches end at once",
    "finish": "finishing",
}


def measure() -> list[Figure]:
    swiss, results = _swiss(), _results()

    def pairing(number: int) -> Figure:
        data = write(replace(swiss, rounds=swiss.rounds[: number - 1]))
        name = f"Swiss of {ENTRANTS:,}: round {number}"
        return Figure(name, "s", _runs(lambda: pair(read(data))), under=1)

    ratings = Figure(
        f"Ratings from {RESULTS:,} results", "s", _runs(lambda: rate(results)), under=30
    )
    return [*map(pairing, (1, 2, ROUNDS)), ratings, *_stored()]


def _stored() -> Iterator[Figure]:
    """Measure a last round's results in CPU time, and holds of the write lock by the clock."""
    script = "from bench import tournaments_setup; tournaments_setup.main()"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(command, cwd=RUN_PY.parent, env=environment(folder))
    measured = json.loads(printed)
    for way, pairs in measured["costs"].items():
        name = f"Swiss of {ENTRANTS:,}: one result, {way}"
        yield Figure(name, "ms", [large * 1000 for _, large in pairs])
        ratios = [large / small for small, large in pairs]
        yield Figure(f"  against a Swiss of {FEW_ENTRANTS}", "times", ratios, under=2)
    for step, words in STEPS.items():
        holds = [seconds * 1000 for seconds in measured["holds"][step]]
        yield Figure(f"Write lock, {ONLINE_ENTRANTS} online: {words}", "ms", holds, under=100)


def _swiss() -> Record[int]:
    """Play a Swiss out at random, with one game in ten drawn."""
    rng, record = Random(0), Record(System.SWISS, tuple(range(ENTRANTS)), planned_rounds=ROUNDS)
    while tables := pair(record).tables:
        played = tuple(
            Table(seats, seats if rng.random() < 0.1 else (rng.choice(seats),)) for seats in tables
        )
        record = replace(record, rounds=(*record.rounds, played))
    return record


def _results() -> list[Result[int]]:
    rng = Random(0)
    sizes = rng.choices([2, 3, 4, 6], weights=[7, 1, 1, 1], k=RESULTS)
    tables = (tuple(rng.sample(range(PLAYERS), size)) for size in sizes)
    return [Result(seats, seats[:1]) for seats in tables]


def _runs(work: Callable[[], object]) -> list[float]:
    def seconds() -> float:
        began = time.process_time()
        work()
        return time.process_time() - began

    return [seconds() for _ in range(RUNS)]
