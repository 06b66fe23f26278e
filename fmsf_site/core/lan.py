"""This machine's addresses on the local network, which can change while the site runs."""

from ipaddress import IPv4Interface, ip_address
from threading import Lock

import ifaddr
from cachetools import TTLCache, cached
from django.conf import settings

ALL_INTERFACES = ("0.0.0.0", "::")
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
REFRESH_SECONDS = 2

# Linux and macOS give an adapter a short device name, and Windows its driver's description.
_VIRTUAL_DEVICES = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "veth", "virbr"),
    *("vbox", "vmenet", "vmnet", "vnic"),
    *("feth", "ipsec", "ppp", "tap", "tun", "utun", "wg", "zt"),
)
_VIRTUAL_DRIVERS = (
    *("hyper-v", "parallels", "virtualbox", "vmware", "loopback", "virtual ethernet"),
    *("anyconnect", "hamachi", "tailscale", "tunnel", "vpn", "wireguard", "zerotier"),
)


def _listens_on_lan() -> bool:
    """Return whether the server listens beyond loopback, as it does with `--lan`."""
    host, _ = settings.FMSF_LISTENS_ON
    return host not in LOOPBACK_NAMES


def url() -> str:
    """Return the site's current address for phones on the same network, or "" if it has none."""
    return next(iter(urls()), "")


def urls() -> list[str]:
    """Return the site's address on each of this machine's networks, the likeliest first."""
    host, port = settings.FMSF_LISTENS_ON
    if not _listens_on_lan():
        return []
    hosts = addresses() if host in ALL_INTERFACES else [f"[{host}]" if ":" in host else host]
    return [f"http://{each}:{port}" for each in hosts]


def is_host(address: str) -> bool:
    """Return whether a client is the machine that serves the local network.

    Its browser reaches the site even while the network is down for everybody else.
    """
    if not _listens_on_lan():
        return False
    try:
        ip = ip_address(address)
    except ValueError:
        return False
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return ip.is_loopback or str(ip) in addresses()


@cached(TTLCache(maxsize=1, ttl=REFRESH_SECONDS), lock=Lock())
def addresses() -> list[str]:
    """Return this machine's IPv4 addresses, the one that phones are likeliest to reach first."""
    found = [
        (adapter.nice_name.lower(), IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    return [
        str(interface.ip)
        for _, interface in sorted(found, key=lambda each: _rank(*each))
        if not (interface.ip.is_loopback or interface.ip.is_link_local)
    ]


def _rank(name: str, interface: IPv4Interface) -> tuple[bool, ...]:
    """Return a sort key that puts real adapters first, going by address as well as by name.

    A laptop that has joined a network seldom has its first address, which is the router's. It
    nearly always does on a network that it made for virtual machines, and on a VPN its address is
    often the network's only one.
    """
    is_virtual = name.startswith(_VIRTUAL_DEVICES) or any(word in name for word in _VIRTUAL_DRIVERS)
    is_own_network = int(interface.ip) - int(interface.network.network_address) <= 1
    is_home_router = str(interface.ip).startswith("192.168.")
    return is_virtual, is_own_network, not interface.ip.is_private, not is_home_router
