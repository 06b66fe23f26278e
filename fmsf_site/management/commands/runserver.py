import os
from typing import Any

from django.contrib.staticfiles.management.commands import runserver
from django.core.management.base import CommandError
from django.utils import autoreload

from fmsf_site.server import network, startup
from fmsf_site.server.embedded_celery import embedded_celery
from fmsf_site.server.uvicorn_server import Server


class Command(runserver.Command):
    help = "Django's reloading server, with sockets and Celery as well as pages."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        self.check_migrations()
        host = "0.0.0.0" if self.addr == "0" else self.addr
        try:
            folder = startup.lock_data_folder()
            listener = network.listen_on(host, int(self.port))
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # This is the reloader's thread, where sys.exit would stop nothing.
        address = network.allow_host(host, listener.getsockname()[1])
        with folder, listener, embedded_celery():
            Server(on_ready=lambda: print(f"Running at {address}/", flush=True)).run([listener])
