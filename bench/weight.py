"""What a table's page costs a phone that has never been to the site."""

import json
import shutil
import socket
import socketserver
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from selectors import EVENT_READ, DefaultSelector

from playwright.sync_api import Browser, Playwright, sync_playwright

from bench.figures import Figure
from bench.site import manage, running_site

RUNS = 3
QUIET_SECONDS = 1.5
PING_BYTES = 32
STILL_BOTS = {"FMSF_BOT_PACE": "60"}  # A move is the cost of playing, and not of the page.
TABLES = {
    "a duel": {"bots": 1},
    "eight seats": {"seats": 8, "bots": 7},
    "Characters": {"bots": 1, "characters": "starter"},
    "eight seats, Characters": {"seats": 8, "bots": 7, "characters": "starter"},
    "fencing": {"game": "fencing", "bots": 1},
}

SEAT_A_PLAYER = """
import json, uuid
from django.test import Client
from games.matches.services.tables import open_table
player = User.objects.create_user(uuid.uuid4().hex[:12])
(phone := Client()).force_login(player)
print(phone.cookies["sessionid"].value, open_table(user_id=player.pk, **json.loads({!r})).pk)
"""


class Meter(socketserver.ThreadingTCPServer):
    """A proxy that counts bytes, so that no service worker or socket escapes the count."""

    daemon_threads = True

    def __init__(self, site_port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site_port = site_port
        self.received: list[int] = []
        self.sent: list[int] = []

    def wait_for_quiet(self) -> None:
        """Wait until the browser sends only answers to pings, which come every second."""
        before = None
        while before != (before := sum(size > PING_BYTES for size in self.sent)):
            time.sleep(QUIET_SECONDS)


class _Relay(socketserver.BaseRequestHandler):
    server: Meter

    def handle(self) -> None:
        browser, meter = self.request, self.server
        site = socket.create_connection(("127.0.0.1", meter.site_port))
        with site, DefaultSelector() as ends, suppress(ConnectionError):
            ends.register(browser, EVENT_READ, (browser, site, meter.sent))
            ends.register(site, EVENT_READ, (site, browser, meter.received))
            while True:
                for end, _event in ends.select():
                    source, sink, sizes = end.data
                    if not (chunk := source.recv(2**16)):
                        return
                    sizes.append(len(chunk))
                    sink.sendall(chunk)


def measure() -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with running_site(folder, **STILL_BOTS) as (_server, port):
            for name, table in TABLES.items():
                seating = ["shell", "--verbosity=0", "-c", SEAT_A_PLAYER.format(json.dumps(table))]
                seats = [manage(folder, *seating, **STILL_BOTS) for _ in range(RUNS)]
                runs = [
                    first_visit(
                        browser, port, session, f"/matches/{match}/", drawn="#table[data-seq]"
                    )
                    for session, match in seats
                ]
                figures += [
                    Figure(f"First visit: {name}", "KB", [down for down, _ in runs], under=150),
                    Figure("  and sent by the browser", "KB", [up for _, up in runs]),
                ]
    return figures


def launch_chromium(playwright: Playwright) -> Browser:
    path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(executable_path=path)


def first_visit(
    browser: Browser, port: int, session: str, path: str, *, drawn: str
) -> tuple[float, float]:
    """Return the KB received and sent until `drawn` shows and the offline page stored."""
    with (
        _metered(port) as meter,
        browser.new_context(viewport={"width": 360, "height": 640}, device_scale_factor=3) as phone,
    ):
        site = f"http://127.0.0.1:{meter.server_address[1]}"
        phone.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page = phone.new_page()
        page.goto(site + path)
        page.wait_for_selector(drawn)
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        meter.wait_for_quiet()
        return sum(meter.received) / 1000, sum(meter.sent) / 1000


@contextmanager
def _metered(port: int) -> Iterator[Meter]:
    with Meter(port) as meter:
        threading.Thread(target=meter.serve_forever).start()
        try:
            yield meter
        finally:
            meter.shutdown()
