"""`--lan` on machines with several adapters, and on one whose address changes."""

import json
import sys

import ifaddr
import pytest

from fmsf_site.core import lan
from fmsf_site.core.http import public_link
from tests.support.site import ROOT, eventually

# The server, with its adapters read from a file. Requests still go only to loopback.
ROAMING = f"""
import json, pathlib, sys
import ifaddr
sys.path.insert(0, {str(ROOT)!r})
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(address, 24, "wlan0")])
    for address in json.loads(pathlib.Path("addresses.json").read_text())
]
from fmsf_site.cli import manage
manage(["fmsf", "serve", "--port=0", "--lan"])
"""


@pytest.fixture
def adapters(monkeypatch, settings):
    def have(found):
        made = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, int(prefix), name)])
            for name, interface in found.items()
            for address, prefix in [interface.split("/")]
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        lan.addresses.cache_clear()

    settings.FMSF_LISTENS_ON = ("0.0.0.0", 8000)
    yield have
    lan.addresses.cache_clear()


@pytest.mark.parametrize(
    ("name", "interface"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.17.1/24"),
        ("Hyper-V Virtual Ethernet Adapter", "172.17.80.1/20"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("Tailscale Tunnel", "100.101.5.7/32"),
        ("bridge100", "192.168.64.1/24"),
        ("vnic0", "10.211.55.2/24"),
        ("utun4", "10.2.0.2/32"),
        ("docker0", "172.17.0.1/16"),
        ("An adapter that nobody has heard of", "192.168.0.1/24"),
    ],
)
@pytest.mark.parametrize("real", ["192.168.8.114/24", "172.20.10.2/28", "10.40.7.9/16"])
def test_a_virtual_adapter_is_passed_over(adapters, name, interface, real):
    adapters({name: interface, "lo": "127.0.0.1/8", "Intel(R) Wi-Fi 6 AX201 160MHz": real})
    assert lan.url() == f"http://{real.partition('/')[0]}:8000"


def test_a_laptops_own_hotspot_comes_before_its_virtual_machines(adapters):
    adapters(
        {
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1/24",
            "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1/24",
            "Bluetooth Device (Personal Area Network)": "169.254.7.7/16",
        }
    )
    assert lan.addresses() == ["192.168.137.1", "192.168.56.1"]


def test_a_link_has_the_address_that_reached_the_site_unless_that_is_loopback(
    adapters, rf, settings
):
    adapters({"eth0": "192.168.1.20/24", "wlan0": "10.0.0.7/24"})
    settings.ALLOWED_HOSTS = ["127.0.0.1", "10.0.0.7"]
    assert [
        public_link(rf.get("/", headers={"Host": f"{host}:8000"}), "/r/X")
        for host in settings.ALLOWED_HOSTS
    ] == ["http://192.168.1.20:8000/r/X", "http://10.0.0.7:8000/r/X"]


def test_only_a_machine_that_serves_the_network_is_its_host(adapters, settings):
    adapters({"wlan0": "192.168.1.20/24"})
    clients = ["127.0.0.1", "::1", "::ffff:192.168.1.20", "192.168.1.20", "192.168.1.21", ""]
    assert [*map(lan.is_host, clients)] == [True] * 4 + [False] * 2
    settings.FMSF_LISTENS_ON = ("127.0.0.1", 8000)
    assert not any(map(lan.is_host, clients))


@pytest.mark.slow
def test_the_site_answers_at_its_new_address_and_prints_it(new_site):
    def join(*addresses):
        (draft := new_site.folder / "draft").write_text(json.dumps(addresses))
        draft.replace(new_site.folder / "addresses.json")

    def status(host):
        return new_site.get("/", headers={"Host": f"{host}:{new_site.port}"}).status_code

    join("192.168.1.20")
    new_site.launch(sys.executable, "-c", ROAMING).wait_until_ready()
    assert (status("192.168.1.20"), status("172.20.10.2")) == (200, 400)
    join("172.20.10.2")
    eventually(lambda: f"now at http://172.20.10.2:{new_site.port}/" in new_site.output)
    assert (status("172.20.10.2"), status("elsewhere.example")) == (200, 400)
