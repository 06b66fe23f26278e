"""Refreshing the leaderboards from a database of many results, on SQLite, in CPU time."""

import subprocess
import sys
import tempfile

from bench.figures import Figure
from bench.site import RUN_PY, environment

RESULTS = 100_000


def measure() -> list[Figure]:
    script = "from bench import ratings_setup; ratings_setup.main()"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(command, cwd=RUN_PY.parent, env=environment(folder))
    rebuilding, adding = map(float, printed.split())
    return [
        Figure(f"Leaderboards from {RESULTS:,} stored results", "s", [rebuilding], under=30),
        Figure("The same, after one more result", "s", [adding]),
    ]
