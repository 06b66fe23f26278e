"""The port to listen on, and the addresses by which the site can be reached."""

import errno
import os
import socket
from collections.abc import Iterable, Iterator

from django.conf import settings
from django.core.management.base import CommandError

from fmsf_site.core import lan


def listen_on(host: str, port: int) -> socket.socket:
    """Listen on the port, or say in one line why not, before any slow work is done."""
    if not 0 <= port <= 65535:
        raise CommandError("The port has to be a number from 0 to 65535.")
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if os.name != "nt":  # There it would allow two servers on one port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            hint = f"Stop what is using it, or add --port {port % 65535 + 1}"
            raise CommandError(f"Port {port} is busy. {hint}") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    return listener


class AllowedHosts:
    """ALLOWED_HOSTS, with whatever this machine is called at the moment that Django asks.

    A laptop gets another address, and on macOS another name, whenever it joins a network.
    """

    def __init__(self, fixed: Iterable[str]) -> None:
        self._fixed = list(fixed)

    def __iter__(self) -> Iterator[str]:
        yield from self._fixed
        yield from lan.addresses()
        machine = socket.gethostname().lower()
        yield from (machine, f"{machine.removesuffix('.local')}.local")


def allow_host(host: str, port: int) -> str:
    """Accept the names that this host goes by, and return the site's address."""
    settings.FMSF_LISTENS_ON = (host, port)
    if host in lan.ALL_INTERFACES:
        settings.ALLOWED_HOSTS = AllowedHosts([*settings.ALLOWED_HOSTS, "0.0.0.0"])
        name = "127.0.0.1"
    else:
        name = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS += [name]
    return settings.FMSF_PUBLIC_URL or lan.url() or f"http://{name}:{port}"
