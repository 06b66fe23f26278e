"""`python run.py test --all`: every test on SQLite, then some again on PostgreSQL and Redis."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pytest import ExitCode  # noqa: PT013

from tests.support.own_services import Postgres, Redis, postgres_bin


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


def run_pytest(title, arguments, env):
    print(f"\n== {title}", flush=True)
    return subprocess.call([sys.executable, "-m", "pytest", *arguments], env=env)


def main(arguments):
    if not (postgres_bin() and shutil.which("redis-server")):
        return (
            "--all starts PostgreSQL and Redis, and cannot find initdb and redis-server. "
            "On Debian: apt install postgresql redis-server"
        )
    env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    with service_urls() as (postgres_url, redis_url):
        env |= {"FMSF_TEST_POSTGRES_URL": postgres_url, "FMSF_TEST_REDIS_URL": redis_url}
        first = run_pytest("Every test, on SQLite", arguments, env)
        if first not in (ExitCode.OK, ExitCode.TESTS_FAILED):
            return first
        env |= {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
        env.pop("FMSF_TEST_COMMAND", None)  # So that the checkout's own server is tried as well.
        title = "What the database affects, on PostgreSQL and Redis"
        second = run_pytest(title, [*arguments, "--both-databases"], env)
    if first:
        print("\nTests failed on SQLite. They are listed above the run on PostgreSQL.")
    return first or (ExitCode.OK if second == ExitCode.NO_TESTS_COLLECTED else second)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
