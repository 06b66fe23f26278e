"""How much longer each page and API list takes with ten times the data.

On SQLite, and also in scratch databases on the PostgreSQL server that DATABASE_URL names.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from multiprocessing import get_context
from typing import Any

import django

from bench.figures import Figure
from bench.site import environment, scratch_database

FANS = 500
RUNS = 3
GOAL = 2

WHOLE_DOWNLOADS = re.compile(r"/print/|/export|/record/|\.ics|/claims|/account/data/")
"""Downloads and sheets to print, which have to hold the whole of something, and so have no goal."""

FRESH = ", just after a result"
"""Ends the names of first visits, which come last and are counted apart."""


def measure() -> list[Figure]:
    figures = _measure_on("SQLite", "")
    if (server := os.environ.get("DATABASE_URL", "")).startswith("postgres"):
        figures += _measure_on("PostgreSQL", server)
    return figures


def _measure_on(database: str, server: str) -> list[Figure]:
    with _site(server) as small, _site(server) as large:
        prepared = [
            small.submit(_call, "prepare", FANS),
            large.submit(_call, "prepare", 10 * FANS),
        ]
        names, same = (each.result() for each in prepared)
        assert names == same, "The two sites answer for different pages."
        times = {name: _fastest_times(name, small, large) for name in names}

    ratios = {name: after / before for name, (before, after) in times.items()}
    bound = [
        name for name in names if not WHOLE_DOWNLOADS.search(name) and not name.endswith(FRESH)
    ]
    missed = [name for name in bound if ratios[name] >= GOAL]
    return [
        Figure(f"{database}: all {len(bound)} with a goal", "times", [ratios[n] for n in bound]),
        Figure(f"{database}: of those, too slow", "", [len(missed)], under=1),
        *(
            Figure(
                f"{name}, {1000 * times[name][0]:.0f} to {1000 * times[name][1]:.0f} ms",
                "times",
                [ratios[name]],
                under=None if WHOLE_DOWNLOADS.search(name) else GOAL,
            )
            for name in sorted(names, key=ratios.__getitem__, reverse=True)
        ),
    ]


def _fastest_times(name: str, *sites: Executor) -> list[float]:
    """Return each site's best time. They take turns, so that a busy machine slows both."""
    runs = [
        [site.submit(_call, "seconds_for", name).result() for site in sites] for _ in range(RUNS)
    ]
    return [min(seconds) for seconds in zip(*runs, strict=True)]


@contextmanager
def _site(server: str) -> Iterator[Executor]:
    with ExitStack() as stack:
        settings = environment(stack.enter_context(tempfile.TemporaryDirectory()))
        if server:
            settings["DATABASE_URL"] = stack.enter_context(scratch_database(server))
        yield stack.enter_context(
            ProcessPoolExecutor(1, get_context("spawn"), _set_up, (settings,))
        )


def _set_up(settings: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(settings, DJANGO_SETTINGS_MODULE="fmsf_site.settings")
    django.setup()


def _call(function: str, *arguments: object) -> Any:
    """Call a function of timed_jobs, which can be imported only once Django is set up."""
    return getattr(import_module("bench.large_site.timed_jobs"), function)(*arguments)
