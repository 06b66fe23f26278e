"""The port to listen on, and the addresses by which the site can be reached."""

import errno
import ipaddress
import os
import socket

import ifaddr
from django.conf import settings
from django.core.management.base import CommandError

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg")


def claim_port(host: str, port: int) -> socket.socket:
    """Claim it first, so that a second server stops before it touches the first one's data."""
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


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that phones are likeliest to reach first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                is_home_router = str(address).startswith("192.168.")
                found.append((is_virtual, not address.is_private, not is_home_router, str(address)))
    return [address for *_, address in sorted(found)]


def open_to(host: str, port: int) -> str:
    """Accept the names that this host goes by, and return the site's address."""
    if host in EVERYWHERE:
        names = lan_addresses()
        machine = socket.gethostname().lower()
        settings.ALLOWED_HOSTS += [*names, machine, f"{machine}.local", "0.0.0.0"]
        if names and not settings.FMSF_PUBLIC_URL:
            settings.FMSF_PUBLIC_URL = f"http://{names[0]}:{port}"
        name = "127.0.0.1"
    else:
        name = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS += [name]
    return settings.FMSF_PUBLIC_URL or f"http://{name}:{port}"
