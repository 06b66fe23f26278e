"""Backing up and restoring a large site. With DATABASE_URL, also into a scratch database there."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.figures import Figure
from bench.site import RUN_PY, environment, scratch_database

ROWS = 100_000

COPY_MATCHES = f"""
match = Match.objects.filter(status="over").first()
moves = list(match.moves.all())
for number in range(-(-{ROWS} // len(moves))):
    match.pk = f"copy{{number}}"
    match.save(force_insert=True)
    Move.objects.bulk_create(Move(match=match, seq=one.seq, record=one.record) for one in moves)
"""


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        old, new = environment(f"{folder}/old"), environment(f"{folder}/new")
        file = Path(folder, "site.backup")
        _run(old, "demo")
        _run(old, "mint_codes", "--event=demo-faire", "--card=demo-fighter", f"--count={ROWS}")
        _run(old, "shell", "-c", COPY_MATCHES)
        figures = _figures("Back up SQLite", old, "backup", str(file))
        figures += [Figure(f"{ROWS:,} codes and as many moves", "MB", [file.stat().st_size / 1e6])]
        _run(new, "migrate")
        figures += _figures("Restore to SQLite", new, "restore", str(file))
        if server := os.environ.get("DATABASE_URL"):
            with scratch_database(server) as url:
                new["DATABASE_URL"] = url
                _run(new, "migrate")
                figures += _figures("Restore to PostgreSQL", new, "restore", str(file))
                figures += _figures("Back up PostgreSQL", new, "backup", str(file))
    return figures


def _figures(name: str, env: dict[str, str], *arguments: str) -> list[Figure]:
    began = time.perf_counter()
    cpu, megabytes = _run(env, *arguments)
    return [
        Figure(name, "s", [time.perf_counter() - began]),
        Figure(f"{name}, the command's CPU", "s", [cpu]),
        Figure(f"{name}, peak memory", "MB", [megabytes]),
    ]


def _run(env: dict[str, str], *arguments: str) -> tuple[float, float]:
    """Run a command. Return its seconds of CPU, and its peak memory in MB as Linux counts it."""
    command = [sys.executable, str(RUN_PY.with_name("manage.py")), *arguments]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{arguments[0]} failed"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
