"""A crowd at one address, on SQLite: signing up, giving up, and asking for too much."""

import asyncio
import re
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import takewhile
from statistics import median, quantiles
from typing import Any

from bench.figures import Figure
from bench.neighbours import SIGN_IN, Client, move_waits
from bench.phone import Answer, Phone
from bench.site import manage, running_site

RUNS = 3
ABANDONED = 600
SIGN_UPS = 300
OVERLOAD_RATE = 400
OVERLOAD_SECONDS = 20
TIMEOUT_SECONDS = 120
PROBE_PAUSE = 0.2
HEAVY_PAGE = "/fencing/cards/"
SIGN_UP = "/accounts/signup/"

SIGN_IN_THE_OWNER = """
from django.test import Client
(browser := Client()).force_login(User.objects.create_superuser("owner"))
print(browser.cookies["sessionid"].value)
"""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "demo")
        script = SIGN_IN + SIGN_IN_THE_OWNER
        *tokens, session = manage(folder, "shell", "--verbosity=0", "-c", script)
        with running_site(folder) as (_, port):
            owner = Phone(port, sessionid=session)
            players = [Client(port, token) for token in tokens[:2]]
            yield from _run(_abandoned(port))
            yield from _run(_sign_ups(port, owner))
            yield from _run(_overload(port, players))


def _run(part: Awaitable[list[Figure]]) -> list[Figure]:
    return asyncio.run(asyncio.wait_for(part, TIMEOUT_SECONDS))


async def _abandoned(port: int) -> list[Figure]:
    phone, waits = Phone(port), []
    for _ in range(RUNS):
        connections = await asyncio.gather(*(phone.send(HEAVY_PAGE) for _ in range(ABANDONED)))
        await asyncio.sleep(0.5)
        for _reader, writer in connections:
            writer.close()
        waits.append((await phone.open(HEAVY_PAGE)).seconds)
    return [Figure(f"A page after {ABANDONED} abandoned requests", "s", waits, under=1)]


async def _sign_ups(port: int, owner: Phone) -> list[Figure]:
    """A fifth begin as guests. A third tap twice, and half of those hang up on the first tap."""
    times, pages, saves = [], [], []
    await owner.open("/admin/auth/group/add/")
    for run in range(RUNS):
        phones = [Phone(port) for _ in range(SIGN_UPS)]
        await asyncio.gather(*map(_become_a_guest, phones[::5]))
        began = time.perf_counter()
        crowd = asyncio.gather(
            *(_sign_up(phone, f"Fan {run} of {n}", taps=n % 6) for n, phone in enumerate(phones))
        )
        page_waits, save_waits = await asyncio.gather(
            _probe(partial(Phone(port).open, "/"), during=crowd),
            _probe(partial(_save_in_the_admin, owner), during=crowd),
        )
        times.append(max(await crowd) - began)
        pages.append(max(page_waits))
        saves.append(max(save_waits))
    return [
        Figure(f"{SIGN_UPS} sign-ups at once", "s", times, under=20),
        Figure("  slowest other page", "s", pages, under=1),
        Figure("  slowest save in the admin", "s", saves, under=1),
    ]


async def _become_a_guest(phone: Phone) -> None:
    await phone.open("/play/")
    await phone.ask("/play/bot/", {})
    assert "sessionid" in phone.cookies


async def _sign_up(phone: Phone, name: str, *, taps: int) -> float:
    """Open the form, send it, and return the time at which the recovery code is shown."""
    await phone.open(SIGN_UP)
    form = {"username": name, "password1": "three red herrings"}
    connections = [await phone.send(SIGN_UP, form)]
    if taps < 2:
        await asyncio.sleep(1)
        if taps:
            connections.pop()[1].close()
        connections.append(await phone.send(SIGN_UP, form))
    for connection in connections:
        answer = await phone.read(connection)
        assert answer.status == 302, f"A sign-up answered {answer.status}"
        page = (await phone.open(answer.headers["location"])).text
        assert f">{name}<" in page
        assert re.search(r"(\w{4}-){3}\w{4}", page)
    return time.perf_counter()


async def _save_in_the_admin(owner: Phone) -> Answer:
    answer = await owner.ask("/admin/auth/group/add/", {"name": str(time.perf_counter_ns())})
    assert answer.status == 302, f"The admin answered {answer.status}"
    owner.cookies.pop("messages")
    return answer


async def _overload(port: int, players: list[Client]) -> list[Figure]:
    ends_at = time.perf_counter() + OVERLOAD_SECONDS
    flood = asyncio.create_task(_flood(Phone(port)))
    play = takewhile(lambda _: time.perf_counter() < ends_at, move_waits(players))
    moves, checks = await asyncio.gather(
        asyncio.to_thread(lambda: list(play)),
        _probe(partial(Phone(port).open, "/healthz"), during=flood),
    )
    served = [each.seconds for each in await flood if each.status == 200]
    refused = [each.seconds * 1000 for each in await flood if "retry-after" in each.headers]
    assert len(served) + len(refused) == OVERLOAD_RATE * OVERLOAD_SECONDS
    return [
        Figure(f"Move to view, beside {OVERLOAD_RATE} pages a second", "ms", [median(moves)]),
        Figure("  99th percentile", "ms", [_p99(moves)], under=250),
        Figure("  slowest /healthz", "s", [max(checks)], under=1),
        Figure("  pages served", "", [len(served)]),
        Figure("  slowest of them", "s", [max(served)]),
        Figure("  pages refused with Retry-After", "", [len(refused)]),
        Figure("  median time to a refusal", "ms", [median(refused or [0])], under=1000),
    ]


async def _flood(phone: Phone) -> list[Answer]:
    """Ask at a steady rate, whether or not answers come."""
    began, requests = time.perf_counter(), []
    for number in range(OVERLOAD_RATE * OVERLOAD_SECONDS):
        await asyncio.sleep(began + number / OVERLOAD_RATE - time.perf_counter())
        requests.append(asyncio.create_task(phone.ask(HEAVY_PAGE)))
    return await asyncio.gather(*requests)


async def _probe(
    ask: Callable[[], Awaitable[Answer]], *, during: asyncio.Future[Any]
) -> list[float]:
    waits = []
    while not during.done():
        waits.append((await ask()).seconds)
        await asyncio.sleep(PROBE_PAUSE)
    return waits


def _p99(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]
