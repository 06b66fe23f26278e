"""The half of bench.growth that runs inside a site, in a process of its own."""

import gc
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.test import Client

from bench.growth import FRESH
from bench.large_site import pages
from bench.large_site.fill import fill
from bench.large_site.tournaments import enter_a_result
from fmsf_site.core.static_files import collect_if_changed
from games import tasks as game_tasks
from games.lobby import presenters
from tournaments import tasks as tournament_tasks

AFTER_A_RESULT = [
    "/tournaments/swiss/?tab=standings",
    "/tournaments/swiss/screen/",
    "/tournaments/swiss/leaderboard/",
    "/admin/control/swiss/",
]
"""Also timed when their caches are stale. Each visit uses up an open table."""

_jobs: dict[str, Callable[[], object]] = {}


def prepare(size: int) -> list[str]:
    """Fill the site, visit each page once, and return the names of the jobs to time."""
    call_command("migrate", verbosity=0)
    collect_if_changed()
    viewer, keys = fill(size)
    if connection.vendor == "postgresql":  # As its autovacuum would have by now.
        connection.cursor().execute("VACUUM ANALYZE")
    (browser := Client(headers={"Host": "localhost"})).force_login(viewer)
    for name, address in pages.addresses(keys).items():
        if browser.get(address).status_code == 200:
            _jobs[name] = partial(browser.get, address)
    _jobs["The lobby's poll"] = partial(presenters.current_stamp, viewer.pk)
    _jobs["The sweep for matches"] = game_tasks.sweep
    _jobs["The sweep for tournaments"] = tournament_tasks.sweep
    _jobs.update({f"{name}{FRESH}": _jobs[name] for name in AFTER_A_RESULT})
    gc.collect()
    gc.freeze()
    return list(_jobs)


def seconds_for(name: str) -> float:
    """Time a job: this process's CPU, and its waits for a database in another process."""
    if name.endswith(FRESH):
        enter_a_result()
    waits = []

    def note_the_wait(execute: Any, *query: Any) -> Any:
        began = time.perf_counter() - time.process_time()
        answer = execute(*query)
        waits.append(time.perf_counter() - time.process_time() - began)
        return answer

    with connection.execute_wrapper(note_the_wait):
        began = time.process_time()
        _jobs[name]()
        used = time.process_time() - began
    return used if connection.vendor == "sqlite" else used + sum(waits)
