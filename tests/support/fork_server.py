"""Start the site's commands by forking a process that has already imported the site.

That saves most of the two seconds that each start takes. A child loads the settings afresh, from
its own environment. If they are refused, or change one that the imports had read, it becomes a new
Python instead. tests/server/test_serve_command.py and the drill start the site without this.
"""

import atexit
import gc
import importlib
import json
import logging
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock

import django
from django.conf import Settings, settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.template import engines
from django.urls import reverse

PRELOADED = """
    celery.apps.worker celery.beat celery.worker.consumer django.db.backends.postgresql.base
    django.test fmsf_site.management.commands.migrate fmsf_site.management.commands.serve
    kombu.transport.redis psycopg_pool
    celery.app.amqp celery.app.control celery.backends.base celery.events.dispatcher
    celery.worker.autoscale celery.worker.components channels.generic.websocket
    django.core.management.commands.shell kombu.mixins kombu.transport.memory servestatic.storage
    uvloop
"""
SETTINGS_MODULES = ["fmsf_site.environment", "fmsf_site.limit_settings", "fmsf_site.settings"]
MAX_MESSAGE_BYTES = 2**20


class ForkServer:
    """The tests' end. The server and its children end when this process does."""

    def __init__(self, python, script):
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._lock = Lock()
        with theirs:
            self._process = subprocess.Popen([python, "-P", __file__, script], stdin=theirs)

    def start(self, arguments, *, env, cwd, stdout, stderr):
        request = {"arguments": list(arguments), "env": env, "cwd": str(cwd)}
        return ForkedProcess(self, arguments, self.ask(request, stdout.fileno(), stderr.fileno()))

    def ask(self, request, *files):
        with self._lock:
            socket.send_fds(self._socket, [json.dumps(request).encode()], files)
            return json.loads(self._socket.recv(MAX_MESSAGE_BYTES))

    def close(self):
        self._socket.close()
        self._process.wait()


class ForkedProcess:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, server, args, pid):
        self._server, self.args, self.pid, self.returncode = server, args, pid, None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._server.ask({"poll": self.pid})
        return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.02)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _preload():
    """Set Django up, and return the settings that were read on the way."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "fmsf_site.settings"
    gc.disable()
    django.setup()
    for name in PRELOADED.split():
        importlib.import_module(name)
    reverse("home")
    MigrationLoader(None)
    engines.all()
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    return {name: value for name, value in vars(settings).items() if name.isupper()}


def _reload_settings(already_read):
    """Return whether this process can go on with the settings of its new environment."""
    try:
        for name in SETTINGS_MODULES:
            importlib.reload(sys.modules[name])
    except ImproperlyConfigured:
        return False
    settings._wrapped = Settings("fmsf_site.settings")
    del already_read["DATABASES"], connections["default"], connections.settings
    connections._settings = None
    return all(getattr(settings, name) == value for name, value in already_read.items())


def _fork_on_request(tests):
    """Answer the tests until they end. Only a child returns, with its request and its files."""
    running = set()
    with suppress(ConnectionError, KeyboardInterrupt):
        while (received := socket.recv_fds(tests, MAX_MESSAGE_BYTES, 2))[0]:
            request, files = json.loads(received[0]), received[1]
            if "poll" in request:
                pid, status = os.waitpid(request["poll"], os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if pid else None
                running.discard(pid)
            elif answer := os.fork():
                running.add(answer)
            else:
                return request, files
            for file in files:
                os.close(file)
            tests.send(json.dumps(answer).encode())
    for pid in running:
        os.kill(pid, signal.SIGKILL)
    os._exit(0)


def _skip_teardown(succeeded):
    """Freeing every module copies the parent's memory, and takes longer than most commands."""
    if succeeded.is_set():
        logging.shutdown()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


def main(script):
    atexit.register(_skip_teardown, succeeded := Event())  # The first, so it runs last.
    sys.path.insert(0, str(Path(script).parent))
    already_read = _preload()
    with socket.socket(fileno=os.dup(0)) as tests:
        request, files = _fork_on_request(tests)
    for number, file in enumerate([os.open(os.devnull, os.O_RDONLY), *files]):
        os.dup2(file, number)
        os.close(file)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = [script, *request["arguments"]]
    if not _reload_settings(already_read):
        os.execv(sys.executable, [sys.executable, *sys.argv])
    runpy.run_path(script, run_name="__main__")
    succeeded.set()


if __name__ == "__main__":
    main(sys.argv[1])
