import logging
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from functools import partial
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fmsf_site import __version__
from fmsf_site.server import network, startup
from fmsf_site.server.banner import announce_new_addresses, banner, log_line
from fmsf_site.server.embedded_celery import embedded_celery
from fmsf_site.server.uvicorn_server import Server

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrate, then serve the whole site: pages, sockets, and Celery's worker and beat."
    requires_system_checks = []

    def get_version(self) -> str:
        return f"fmsf {__version__}"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="(default: 8000)")
        parser.add_argument(
            "--lan", action="store_true", help="serve the local network, and print a QR code"
        )
        parser.add_argument(
            "--no-celery", action="store_true", help="leave tasks to a separate worker and beat"
        )

    def handle(
        self, *, host: str | None, port: int, lan: bool, no_celery: bool, **options: Any
    ) -> None:
        if no_celery and not settings.FMSF_REDIS_URL:
            raise CommandError("--no-celery needs REDIS_URL, or no worker could hear of a task.")
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        with startup.lock_data_folder(), network.listen_on(host, port) as listener:
            startup.check_redis()
            startup.migrate()
            address = network.allow_host(host, listener.getsockname()[1])
            if settings.FMSF_LOG_FORMAT == "json":  # The banner holds secrets, so it is not logged.
                server = Server(on_ready=partial(logger.info, log_line(address)))
            else:
                server = Server(on_ready=partial(self._print, banner(address, for_phones=lan)))
                if lan and not settings.FMSF_PUBLIC_URL:
                    Thread(target=announce_new_addresses, args=[self._print], daemon=True).start()
            with nullcontext() if no_celery else embedded_celery(), suppress(KeyboardInterrupt):
                server.run([listener])

    def _print(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
