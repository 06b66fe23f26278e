"""An online Swiss on SQLite, with every player's page open and a crowd looking on.

The run covers the crowd's arrival, the first round, and the start of the second. A player polls the
tournament's page, follows the call to their table, plays over its socket, and goes back. To fit a
round into three minutes, one player at each table resigns 35 to 90 s after its start. Onlookers
poll a tab, and open another about once a minute. The organizer has the control page open, a big
screen is on, and a program reads the API. One browser in ten starts with an empty cache.

A move is timed until its player has the next view. If it is made inside a Press window, which has
to hold it, it is timed from the end of the window.
"""

import asyncio
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Coroutine
from random import Random
from statistics import median, quantiles

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from bench import site
from bench.big_event_setup import SLUG
from bench.browser import Answer, Browser, Tally
from bench.figures import Figure
from games.bots.fmsf.easy import choose_move
from games.rules.protocol import Json

PLAYERS = 512
ONLOOKERS = 500
ROUND_STARTS = 2
ARRIVAL_SECONDS = 35
GIVE_UP_SECONDS = 240
SECONDS_UNTIL_RESIGNING = (35, 90)
SECONDS_TO_MOVE = (0.5, 3.5)
SECONDS_TO_TAP = (1, 5)
SECONDS_ON_A_TAB = (20, 100)
POLL_SECONDS = 2
PING_SECONDS = 3

PAGE = f"/tournaments/{SLUG}/"
CONTROL = f"/admin/control/{SLUG}/"
TABS = [
    *["?tab=tables", "?tab=standings"] * 6,
    *(f"?tab={tab}&page={page}" for tab in ("tables", "standings", "players") for page in (2, 3)),
    "?tab=players",
]
PAGE_KINDS = [
    "tournament page",
    "table page",
    "polls",
    "control page",
    "big screen",
    "API",
    "files",
]


def measure() -> list[Figure]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as folder, site.running_site(folder) as (server, port):
        command = [sys.executable, "-m", "bench.big_event_setup", str(PLAYERS)]
        printed = subprocess.check_output(
            command, env=site.environment(folder), cwd=site.RUN_PY.parent
        )
        event, generator = Event(port, json.loads(printed)), psutil.Process()
        server.cpu_percent(), generator.cpu_percent()
        uvloop.run(event.run())
        cpu = {"server": server.cpu_percent(), "load generator": generator.cpu_percent()}

    waits, errors = event.tally.waits, event.tally.errors
    figures = [
        Figure(f"Swiss of {PLAYERS}, {ONLOOKERS} onlookers: errors", "", [errors.total()], under=1),
        *(Figure(f"  {kind}", "", [count]) for kind, count in errors.items()),
        Figure("  round starts", "", [event.seated / PLAYERS], at_least=ROUND_STARTS),
    ]
    for kind, goal in [("moves", 250), *((kind, 1000) for kind in [*PAGE_KINDS, "sockets"])]:
        if len(waits[kind]) > 1:
            name = f"  {kind} ({len(waits[kind]):,}; median {median(waits[kind]):.0f}): p99"
            p99 = quantiles(waits[kind], n=100, method="inclusive")[-1]
            figures.append(Figure(name, "ms", [p99], under=goal))
    return [
        *figures,
        *(
            Figure(f"  from the start of round {number} to a player's call", "s", calls or [0])
            for number, calls in enumerate(event.waits_for_calls, start=1)
        ),
        *(Figure(f"  CPU of the {name}", "% core", [share]) for name, share in cpu.items()),
    ]


class Event:
    def __init__(self, port: int, sessions: list[str]) -> None:
        self.port, self.sessions = port, sessions
        self.tally, self.rng = Tally(), Random(0)
        self.seated = 0
        self.rounds_began_at = [0.0] * (ROUND_STARTS + 1)
        """The first by the organizer's tap, and the others by the end of the last match before."""
        self.waits_for_calls: list[list[float]] = [[] for _ in range(ROUND_STARTS)]

    async def run(self) -> None:
        organizer, *players = self.sessions
        people = [
            self.organize(self.browser(organizer)),
            self.show_big_screen(self.browser()),
            self.read_api(self.browser()),
            *(self.take_part(self.browser(session)) for session in players),
            *(self.look_on(self.browser()) for _ in range(ONLOOKERS)),
        ]
        tasks = [asyncio.create_task(each) for each in [self.until_done(), *people]]
        ended, _ = await asyncio.wait(
            tasks, timeout=GIVE_UP_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        for task in ended:
            task.result()

    async def until_done(self) -> None:
        while self.seated < PLAYERS * ROUND_STARTS:
            await asyncio.sleep(0.5)
        await asyncio.sleep(SECONDS_TO_MOVE[1])

    def browser(self, session: str = "") -> Browser:
        is_new = self.rng.random() < 0.1
        return Browser(self.port, self.tally, self.rng, session=session, is_new=is_new)

    def pause(self, seconds: tuple[float, float]) -> Coroutine[None, None, None]:
        return asyncio.sleep(self.rng.uniform(*seconds))

    async def follow(
        self, browser: Browser, path: str, kind: str = "", until: float = float("inf")
    ) -> AsyncIterator[Answer]:
        """Yield a live page, and then each change to it. It is left at the time `until`."""
        page = await browser.visit(kind or "tournament page", path)
        while True:
            if page.status == 200:
                showing = page.find(r'data-showing="([^"]*)"')
                yield page
            await browser.wait_to_poll(POLL_SECONDS)
            if time.monotonic() > until:
                return
            joint = "&" if "?" in path else "?"
            page = await browser.fetch(kind or "polls", f"{path}{joint}showing={showing}")

    async def organize(self, browser: Browser) -> None:
        await asyncio.sleep(ARRIVAL_SECONDS + 5)
        page = await browser.visit("control page", CONTROL)
        self.rounds_began_at[0] = time.monotonic()
        await browser.submit("start", CONTROL, page, step="start")
        async for _ in self.follow(browser, CONTROL, "control page"):
            pass

    async def show_big_screen(self, browser: Browser) -> None:
        async for _ in self.follow(browser, f"{PAGE}screen/", "big screen"):
            pass

    async def read_api(self, browser: Browser) -> None:
        """Read the standings and the open tables whenever the version has grown."""
        seen = ""
        while True:
            version = (await browser.fetch("API", f"/api/v1{PAGE}")).find(r'"version":(\d+)')
            if version != seen:
                await browser.fetch("API", f"/api/v1{PAGE}standings/")
                await browser.fetch("API", f"/api/v1{PAGE}tables/?playing=true")
            seen = version
            await asyncio.sleep(POLL_SECONDS)

    async def look_on(self, browser: Browser) -> None:
        await self.pause((0, ARRIVAL_SECONDS))
        tab = ""
        while True:
            until = time.monotonic() + self.rng.uniform(*SECONDS_ON_A_TAB)
            async for _ in self.follow(browser, PAGE + tab, until=until):
                pass
            tab = self.rng.choice(TABS)

    async def take_part(self, browser: Browser) -> None:
        await self.pause((0, ARRIVAL_SECONDS))
        played = {""}
        for number in range(ROUND_STARTS):
            async for page in self.follow(browser, PAGE):
                if (table := page.find(r'href="([^"]+)">Go to your table')) not in played:
                    break
            played.add(table)
            self.waits_for_calls[number].append(time.monotonic() - self.rounds_began_at[number])
            await self.pause(SECONDS_TO_TAP)
            await self.sit_at(browser, table, number)
        async for _ in self.follow(browser, PAGE):
            pass

    async def sit_at(self, browser: Browser, table: str, round_number: int) -> None:
        page = await browser.visit("table page", table)
        match_id = page.find(r'data-match="(\w+)"')
        notices = asyncio.create_task(self.poll_notices(browser, page, "data-seconds-in-play"))
        self.seated += 1
        length = Random(match_id).uniform(*SECONDS_UNTIL_RESIGNING)
        ends_at = self.rounds_began_at[round_number] + length
        if await self.play(browser, match_id, ends_at):
            await browser.submit("table page", f"{table}leave/", page)
            page = await browser.visit("table page", table)
            await self.play(browser, match_id, ends_at)
        self.rounds_began_at[round_number + 1] = time.monotonic()
        notices.cancel()
        notices = asyncio.create_task(self.poll_notices(browser, page, "data-seconds"))
        await self.pause(SECONDS_TO_TAP)
        notices.cancel()

    async def poll_notices(self, browser: Browser, page: Answer, interval: str) -> None:
        """Ask for calls to other tables, as calls.js does."""
        while seconds := float(page.find(rf'{interval}="(\d+)"') or 0):
            await browser.wait_to_poll(seconds)
            source, showing = (page.find(rf'data-{name}="(.*?)"') for name in ("source", "showing"))
            answer = await browser.fetch("polls", f"{source}&showing={showing}")
            page = answer if answer.status == 200 else page

    async def play(self, browser: Browser, match_id: str, ends_at: float) -> bool:
        """Play until the match is over, or until it is time to resign, and return which."""
        while True:
            try:
                began = time.perf_counter()
                async with connect(
                    f"ws://{browser.host}/ws/matches/{match_id}/",
                    origin=Origin(f"http://{browser.host}"),
                    additional_headers={"Cookie": browser.cookie},
                    proxy=None,
                    ping_interval=None,
                ) as line:
                    return await Seat(line, self.tally, self.rng, began).play(ends_at)
            except (OSError, WebSocketException) as error:
                self.tally.errors[f"sockets: {type(error).__name__}"] += 1
                await asyncio.sleep(1)


class Seat:
    """One player's side of a match."""

    def __init__(self, line: ClientConnection, tally: Tally, rng: Random, opened_at: float) -> None:
        self.line, self.tally, self.rng = line, tally, rng
        self.view: Json = {}
        self.asked: tuple[str, float] | None = ("sockets", opened_at)
        """What the next new view answers, and when that was sent."""
        self.window_ends_at = 0.0
        self.has_moved = False
        self.thinking: asyncio.Task[None] | None = None

    async def play(self, ends_at: float) -> bool:
        """Return True when this player is to resign, and False when the match is over."""
        pinging = asyncio.create_task(self.ping())
        try:
            while True:
                self.hear(json.loads(await self.line.recv()))
                if self.view.get("result"):
                    return False
                if self.has_moved and self.view["seat"] == 1 and time.monotonic() > ends_at:
                    return True
        finally:
            pinging.cancel()
            if self.thinking:
                self.thinking.cancel()

    def hear(self, message: Json) -> None:
        if message["type"] == "refused":
            self.tally.errors[f"moves: {message['reason']}"] += 1
            self.asked = None
        if message["type"] != "view":
            return
        now = time.perf_counter()
        is_new = message["seq"] != self.view.get("seq") or message["result"]
        if is_new and self.asked:
            kind, since = self.asked
            self.tally.waits[kind].append(max(now - max(since, self.window_ends_at), 0) * 1000)
            self.asked, self.has_moved = None, self.has_moved or kind == "moves"
        self.view = message
        if message["window_left"]:
            self.window_ends_at = now + message["window_left"]
        if message["seat"] in message["awaited"] and not (self.thinking or self.asked):
            self.thinking = asyncio.create_task(self.move())

    async def move(self) -> None:
        await asyncio.sleep(self.rng.uniform(*SECONDS_TO_MOVE))
        self.thinking, view = None, self.view
        if view["seat"] not in view["awaited"]:
            return
        self.asked = "moves", time.perf_counter()
        move = choose_move(view, self.rng)
        await self.line.send(json.dumps({"type": "move", "seq": view["seq"], "move": move}))

    async def ping(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self.line.send('{"type":"ping"}')
