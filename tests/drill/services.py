"""The site as it is deployed: two web processes, a worker and beat, on PostgreSQL and Redis."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import httpx

from tests.support.own_services import Postgres, Program, Redis, quiet_port
from tests.support.site import ROOT

CELERY = [sys.executable, "-m", "celery", "-A", "fmsf_site"]


class Web(Program):
    def __init__(self, name, folder, env):
        self.port = quiet_port()
        command = [sys.executable, ROOT / "manage.py", "serve", "--no-celery", "--port", self.port]
        super().__init__(name, command, folder, env=env | {"PGAPPNAME": name})

    def answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{self.port}/healthz", trust_env=False).is_success


class Services(NamedTuple):
    postgres: Postgres
    redis: Redis
    webs: list[Web]
    worker: Program
    beat: Program
    tokens: dict[str, str]
    """By username."""
    codes: dict[str, list[str]]
    """By card."""


@contextmanager
def running_services(folder):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(folder)).start().wait_until_ready()
        redis = stack.enter_context(Redis(folder)).start().wait_until_ready()
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("FMSF_", "DJANGO_"))
        }
        env |= {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "FMSF_DATA_DIR": str(folder / "data"),
            "FMSF_BOT_PACE": "0.02",
            "PYTHONPATH": str(ROOT),
        }
        seed = [sys.executable, "-m", "tests.drill.seed"]
        props = json.loads(subprocess.check_output(seed, env=env, cwd=folder, timeout=300))

        webs = [Web(name, folder, env) for name in ("web-1", "web-2")]
        work = [*CELERY, "worker", "--concurrency=2"]
        worker = Program("worker", work, folder, env=env | {"PGAPPNAME": "worker"})
        beat = Program("beat", [*CELERY, "beat"], folder, env=env)
        for program in [*webs, worker, beat]:
            stack.enter_context(program).start()
        for web in webs:
            web.wait_until_ready()
        yield Services(postgres, redis, webs, worker, beat, **props)
