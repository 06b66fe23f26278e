"""`python run.py test --all`: every test on SQLite, and some again on PostgreSQL and Redis."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pytest import ExitCode  # noqa: PT013

from tests.support.own_services import Postgres, Redis, postgres_bin

PYTEST = [sys.executable, "-m", "pytest"]


@contextmanager
def service_urls():
    """The PostgreSQL and Redis that the environment names, or else a pair started for this run."""
    named = os.environ.get("FMSF_TEST_POSTGRES_URL"), os.environ.get("FMSF_TEST_REDIS_URL")
    if all(named):
        yield named
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fmsf-test-")))
        programs = [Postgres(folder, fsync=False), Redis(folder)]
        yield [stack.enter_context(each).start().wait_until_ready().url for each in programs]


@contextmanager
def pytest_in_background(arguments, env, log):
    streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
    with subprocess.Popen([*PYTEST, *arguments], env=env, **streams) as run:
        try:
            yield run
        finally:
            run.send_signal(signal.SIGINT)  # If it is still running, its fixtures clean up.


def main(arguments):
    """Make both runs at once, so that one has the cores while the other's tests wait."""
    if not (postgres_bin() and shutil.which("redis-server")):
        return (
            "--all starts PostgreSQL and Redis, and cannot find initdb and redis-server. "
            "On Debian: apt install postgresql redis-server"
        )
    env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    with ExitStack() as stack:
        postgres_url, redis_url = stack.enter_context(service_urls())
        env |= {"FMSF_TEST_POSTGRES_URL": postgres_url, "FMSF_TEST_REDIS_URL": redis_url}
        on_postgres = env | {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
        on_postgres.pop("FMSF_TEST_COMMAND", None)  # So that the checkout's server is tried too.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="fmsf-test-"))
        log = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
        chosen = [*arguments, "--both-databases", f"--basetemp={folder}"]
        second = stack.enter_context(pytest_in_background(chosen, on_postgres, log))
        print("\n== Every test, on SQLite. Meanwhile, some on PostgreSQL and Redis", flush=True)
        first = subprocess.call([*PYTEST, *arguments], env=env)
        if first not in (ExitCode.OK, ExitCode.TESTS_FAILED):
            return first
        print("\n== What the database affects, on PostgreSQL and Redis", flush=True)
        status = second.wait()
        log.seek(0)
        print(log.read(), end="")
    if first:
        print("\nTests failed on SQLite. They are listed above the run on PostgreSQL.")
    return first or (ExitCode.OK if status == ExitCode.NO_TESTS_COLLECTED else status)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
