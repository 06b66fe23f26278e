"""A PostgreSQL, a Redis and other programs of a test's own, which it is free to kill."""

import os
import random
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.site import START_PATIENCE, eventually


def quiet_port():
    """Below those that the system hands out, so that it stays free while its owner is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Program:
    """It can be started again after it has been killed. Its output goes to NAME.log."""

    def __init__(self, name, command, folder, **options):
        self.name = name
        self.log = folder / f"{name}.log"
        self._command = [str(part) for part in command]
        self._options = {"cwd": folder} | options
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._options
            )
        return self

    @property
    def is_running(self):
        return self._process is not None and self._process.poll() is None

    def answers(self):
        return True

    def wait_until_ready(self):
        eventually(lambda: not self.is_running or self.answers(), START_PATIENCE)
        assert self.is_running, self.log.read_text()
        return self

    def kill(self):
        """SIGKILL, for it and all that it has started."""
        if not self.is_running:
            return
        parent = psutil.Process(self._process.pid)
        parent.suspend()  # Or it might start another child meanwhile.
        children = parent.children(recursive=True)
        for process in [parent, *children]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        eventually(lambda: all(map(_has_ended, children)))


class Redis(Program):
    """It comes back empty."""

    def __init__(self, folder):
        port = quiet_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""]
        super().__init__("redis", command, folder)

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url, retry=None) as client:
            return client.ping()


class Postgres(Program):
    def __init__(self, folder, *, fsync=True):
        assert postgres_bin(), "PostgreSQL's initdb is not installed."
        port = quiet_port()
        self.url = f"postgres://fmsf@127.0.0.1:{port}/postgres"
        self._data = Path(tempfile.mkdtemp(prefix="fmsf-postgres-"))
        self._options = {"cwd": self._data}
        if os.getuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self._data, "postgres", "postgres")
            self._options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
        command = [postgres_bin() / "postgres", "-D", self._data, "-p", port, "-h", "127.0.0.1"]
        # With mmap, a kill leaves nothing behind in /dev/shm.
        command += ["-k", self._data, "--dynamic_shared_memory_type=mmap"]
        command += [f"--fsync={fsync}", "--max_connections=300"]
        super().__init__("postgres", command, folder, **self._options)

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._data)

    def start(self):
        if not any(self._data.iterdir()):
            initdb = [postgres_bin() / "initdb", "-D", self._data, "--no-sync"]
            initdb += ["-U", "fmsf", "-A", "trust", "-E", "UTF8"]
            subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._options)
        return super().start()

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True

    def kill(self):
        super().kill()
        # Its lock file names its segment of shared memory, which would outlast it.
        with suppress(FileNotFoundError, IndexError):
            lock_file = self._data / "postmaster.pid"
            segment = lock_file.read_text().splitlines()[6].split()[1]
            subprocess.run(["ipcrm", "-m", segment], capture_output=True)
            lock_file.unlink()


def postgres_bin():
    """The folder of PostgreSQL's programs, or None."""
    debians = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    initdb = shutil.which("initdb") or max(debians, default=None)
    return initdb and Path(initdb).resolve().parent


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
