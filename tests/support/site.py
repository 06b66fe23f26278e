"""The real server, as a process on loopback with a data folder and a database of its own."""

import atexit
import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
import redis
from filelock import FileLock

from tests.support.fork_server import ForkServer

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".pytest_cache"
PASSWORD = "three red herrings"
PATIENCE = 60
START_PATIENCE = 300
"""A start may have to migrate, beside other workers that keep every core busy."""
SQLITE = "sqlite"
"""In place of a PostgreSQL address: SQLite, whichever database the tests run on."""

# CI points this at the `fmsf` script of a built wheel.
COMMAND = shlex.split(os.environ.get("FMSF_TEST_COMMAND", "")) or [
    sys.executable,
    str(ROOT / "manage.py"),
]
PLAIN_HTTP = {"trust_env": False, "timeout": PATIENCE, "verify": False}
"""Options for httpx, which would otherwise load every root certificate for each request."""

# Unlike the command `migrate`, this adds no permissions or starter cards.
_APPLY_MIGRATIONS = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
executor = MigrationExecutor(connection)
executor.migrate(executor.loader.graph.leaf_nodes())
"""


def eventually(probe, seconds=PATIENCE):
    """The probe's first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := probe()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return answer


def shared_service_urls():
    postgres_url = os.environ.get("FMSF_TEST_POSTGRES_URL") or os.environ.get("DATABASE_URL", "")
    redis_url = os.environ.get("FMSF_TEST_REDIS_URL") or os.environ.get("REDIS_URL")
    if not (postgres_url.startswith("postgres") and redis_url):
        pytest.skip(
            "No PostgreSQL and Redis. Start both, and set FMSF_TEST_POSTGRES_URL and "
            "FMSF_TEST_REDIS_URL: see docs/contributing.md."
        )
    return postgres_url, redis_url


@contextmanager
def scratch_database(server_url, redis_url, template="template1"):
    name = f"fmsf_test_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
            if redis_url:
                with redis.Redis.from_url(redis_url) as client:
                    for key in client.scan_iter(f"fmsf.{name}*"):
                        client.delete(key)


@cache
def schema_template(postgres_url):
    """A database with empty tables: the name of one on that server, or an SQLite file.

    Migrating takes ten seconds, so it is kept between runs, under a digest of the migrations.
    """
    sources = [
        path.read_bytes()
        for package in ("collections", "fmsf_site", "games", "tournaments")
        for path in (ROOT / package).glob("**/migrations/*.py")
    ]
    sources += [version(library).encode() for library in ("django", "django-allauth")]
    name = f"fmsf_schema_{hashlib.sha256(b''.join(sorted(sources))).hexdigest()[:12]}"
    (kept := CACHE / "databases").mkdir(parents=True, exist_ok=True)
    with FileLock(kept / "lock"), tempfile.TemporaryDirectory() as folder:
        if postgres_url == SQLITE:
            if not (kept / name).exists():
                with Site.fresh(Path(folder), SQLITE, migrated=False) as site:
                    site.shell(_APPLY_MIGRATIONS)
                Path(shutil.copy(site.database, kept / "draft")).replace(kept / name)
            return kept / name
        with psycopg.connect(postgres_url, autocommit=True) as server:
            if not server.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
                with Site.fresh(Path(folder), postgres_url, migrated=False) as site:
                    site.shell(_APPLY_MIGRATIONS)
                    with suppress(psycopg.errors.DuplicateDatabase):  # By another checkout.
                        server.execute(f"CREATE DATABASE {name} TEMPLATE {site.database}")
        return name


@cache
def site_template(postgres_url):
    """The same with what `migrate` adds, made once in each process and copied for each site."""
    kept = ExitStack()
    atexit.register(kept.close)
    folder = Path(kept.enter_context(tempfile.TemporaryDirectory(prefix="fmsf-test-")))
    site = kept.enter_context(Site.fresh(folder, postgres_url, template=schema_template))
    site.manage("migrate", "--skip-checks")
    return site.database


@cache
def fork_server():
    """None where commands have to be started in the usual way."""
    python = Path(COMMAND[0]).with_name("python")
    if sys.platform != "linux" or not python.is_file() or not Path(COMMAND[-1]).is_file():
        return None
    server = ForkServer(python, COMMAND[-1])
    atexit.register(server.close)
    return server


class Site:
    forks = True
    """Whether its commands come from the fork server, rather than each from a new Python."""

    def __init__(self, folder, env):
        self.folder = folder
        self.env = env
        self.process = None
        self.port = 0
        self._log = folder / f"server-{uuid.uuid4().hex[:6]}.log"

    @classmethod
    @contextmanager
    def fresh(
        cls, folder, postgres_url=None, redis_url=None, *, migrated=True, template=site_template
    ):
        """On whichever database the tests themselves run on, unless told otherwise."""
        env = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL")
        }
        env |= {"FMSF_DATA_DIR": str(folder / "data"), "FMSF_BOT_PACE": "0.02"}
        if redis_url := redis_url or os.environ.get("REDIS_URL"):
            env["REDIS_URL"] = redis_url
        postgres_url = postgres_url or os.environ.get("DATABASE_URL", "")
        if migrated:  # Collecting static files takes seconds, so these sites share one copy.
            (folder / "data").mkdir(parents=True)
            (CACHE / "static").mkdir(parents=True, exist_ok=True)
            with suppress(OSError):  # Windows may not allow links.
                (folder / "data" / "static").symlink_to(CACHE / "static", target_is_directory=True)
        with ExitStack() as stack:
            if postgres_url.startswith("postgres"):
                original = template(postgres_url) if migrated else "template1"
                database = scratch_database(postgres_url, redis_url, original)
                env["DATABASE_URL"] = stack.enter_context(database)
            elif migrated:
                shutil.copy(template(SQLITE), folder / "data" / "fmsf.sqlite3")
            yield stack.enter_context(cls(folder, env))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def database(self):
        """Its name on PostgreSQL, or its file."""
        name = urlsplit(self.env.get("DATABASE_URL", "")).path.lstrip("/")
        return name or self.folder / "data" / "fmsf.sqlite3"

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    def _spawn(self, command, env, **output):
        is_ours = list(command[: len(COMMAND)]) == COMMAND
        if self.forks and is_ours and (server := fork_server()):
            return server.start(command[len(COMMAND) :], env=env, cwd=self.folder, **output)
        return subprocess.Popen(command, env=env, cwd=self.folder, **output)

    def launch(self, *command):
        with self._log.open("w") as log:
            self.process = self._spawn(command, self.env, stdout=log, stderr=log)
        return self

    def start(self, *flags):
        """Start it, or start it again on the same port."""
        return self.launch(*COMMAND, "serve", "--port", str(self.port), *flags).wait_until_ready()

    def start_on_free_port(self):
        """For a site with a public address, which does not print its own port."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        return self.start()

    def wait_until_ready(self):
        def announced_port():
            assert self.process.poll() is None, self.output
            return re.search(r"unning at \S+?(?::(\d+))?/\n", self.output)

        self.port = int(eventually(announced_port, START_PATIENCE)[1] or self.port)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @contextmanager
    def frozen(self):
        """It takes connections and answers none, as through a weak signal."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def run(self, *arguments, **env):
        command = [*COMMAND, *map(str, arguments)]
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            process = self._spawn(command, self.env | env, stdout=out, stderr=err)
            try:
                status = process.wait(START_PATIENCE)
            finally:
                process.kill()
            out.seek(0)
            err.seek(0)
            return subprocess.CompletedProcess(command, status, out.read(), err.read())

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shell(self, code):
        return self.manage("shell", "--verbosity=0", "-c", code)

    def make_users(self, *names):
        """Their API tokens."""
        code = (
            "import json; from fmsf_site.accounts.services.tokens import issue_token\n"
            f"users = [User.objects.create_user(name) for name in {names!r}]\n"
            "print(json.dumps([issue_token(user=user) for user in users]))"
        )
        return json.loads(self.shell(code))

    def get(self, path, **options):
        return httpx.get(self.url + path, **PLAIN_HTTP, **options)

    def post(self, path, token, **body):
        return httpx.post(
            f"{self.url}/api/v1/{path}",
            json=body,
            headers={"Authorization": f"Token {token}"},
            **PLAIN_HTTP,
        )

    def printed(self, pattern):
        return re.search(pattern, self.output)[1]

    def schedule_cup(self, *names, game="fmsf"):
        """Make a tournament that is due now, and return the first match that Celery opens."""
        self.shell(
            "from django.db import transaction; from django.utils import timezone\n"
            "with transaction.atomic():\n"
            "    cup = Tournament.objects.create(\n"
            "        name='Cup', slug='cup', starts_at=timezone.now(), press_window=0,\n"
            f"        game={game!r})\n"
            f"    for name in {names!r}:\n"
            "        cup.entrants.create(user=User.objects.get(username=name))"
        )
        return eventually(
            lambda: re.search(r"/matches/(\w+)/", self.get("/tournaments/cup/").text)
        )[1]
