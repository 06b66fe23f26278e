"""The load: people who play, redeem and trade until closing time, and tournaments."""

import asyncio
from itertools import count, cycle

import psycopg

from tests.drill import scenario
from tests.drill.client_log import Contest, Redemption, Trade
from tests.drill.clients import Client

PAUSE = 0.5
MOVES_IN_A_CUP = 8


class Crowd:
    def __init__(self, services, http, client_log, tasks):
        self.is_closing = False
        self._services, self._client_log, self._tasks = services, client_log, tasks
        self._cup_numbers = count()
        self._codes = {card: iter(codes) for card, codes in services.codes.items()}
        self._clients = {
            name: Client(name, token, http, services.webs, client_log)
            for name, token in services.tokens.items()
        }
        self.busy_with = set()

    def arrive(self):
        for names, settings in scenario.TABLES:
            self._begin(f"the table of {names[0]}", self._play_on(names, settings))
        self._begin("contested codes", self._contest_codes())
        self._begin("trades", self._trade())

    async def call_cup(self):
        """Make the next tournament due. Only beat and the worker can start it."""
        slug = f"cup-{next(self._cup_numbers)}"
        async with await psycopg.AsyncConnection.connect(self._services.postgres.url) as database:
            await database.execute(
                "UPDATE tournaments_tournament SET starts_at = now() WHERE slug = %s", [slug]
            )
        self._begin(slug, self._play_cup(slug))
        return slug

    async def start_a_clock(self, seconds):
        """Returns once a clock is running. Its player does not move until the event is set."""
        is_running, go_on = asyncio.Event(), asyncio.Event()

        async def may_move(view):
            if view["clock"]["running"]:
                is_running.set()
                await go_on.wait()

        settings = {"press_window": 0, "clock": seconds, "increment": 60}
        match = await self._open_table(scenario.SLEEPERS, settings)
        self._begin("the running clock", self._play(match, scenario.SLEEPERS, may_move=may_move))
        await is_running.wait()
        return go_on

    def _begin(self, what, work):
        self.busy_with.add(what)
        self._tasks.create_task(work).add_done_callback(lambda _: self.busy_with.remove(what))

    async def _play_on(self, names, settings):
        while not self.is_closing:
            match = await self._open_table(names, settings)
            await self._play(match, names)

    async def _open_table(self, names, settings):
        # Bots come last, so that a table whose answer was lost never starts.
        host, *guests = (self._clients[name] for name in names)
        table = (await host.post("matches/", **settings)).raise_for_status().json()
        for guest in guests:
            (await guest.post(f"matches/{table['id']}/join/")).raise_for_status()
        if table["seats"] > len(names):
            await host.post(f"matches/{table['id']}/bots/")
        return table["id"]

    async def _play(self, match, names, *, is_rated=False, may_move=None):
        while match:
            view, *_ = await asyncio.gather(
                *(
                    self._clients[name].play(match, side=side, may_move=may_move)
                    for side, name in enumerate(names)
                )
            )
            match = view["result"]["sudden_death"]
        # Only the first three results of the same two players are rated.
        if is_rated or (view["rated"] and view["result"]["winners"]):
            winners = [view["players"][seat]["name"] for seat in view["result"]["winners"]]
            self._client_log.contests.append(Contest(view["game"], names, winners))

    async def _play_cup(self, slug):
        watcher, played = self._clients[scenario.ENTRANTS[0]], set()
        while (await watcher.get(f"tournaments/{slug}/"))["status"] != "finished":
            for table in (await watcher.get(f"tournaments/{slug}/tables/"))["results"]:
                if table["match"] and table["match"] not in played:
                    played.add(table["match"])
                    self._client_log.progress[f"tables at {slug}"] += 1
                    names = [seat["name"] for seat in table["seats"]]
                    await self._play(table["match"], names, is_rated=True, may_move=self._tire)
            await asyncio.sleep(PAUSE)
        standings = await watcher.get(f"tournaments/{slug}/standings/")
        self._client_log.champions[slug] = standings["results"][0]["name"]

    async def _tire(self, view):
        """A tournament's matches are cut short, so that many rounds and prizes meet the faults."""
        if view["seq"] >= MOVES_IN_A_CUP:
            name = view["players"][view["seat"]]["name"]
            await self._clients[name].post(f"matches/{view['id']}/leave/")

    async def _contest_codes(self):
        for card in cycle(scenario.CONTESTED):
            if self.is_closing:
                return
            code, with_a_double_tap = (
                next(self._codes[card]),
                [scenario.RIVALS[0], *scenario.RIVALS],
            )
            await asyncio.gather(*(self._redeem(name, card, code) for name in with_a_double_tap))
            await asyncio.sleep(PAUSE)

    async def _redeem(self, name, card, code):
        answer = await self._clients[name].post("redemptions/", code=code)
        if answer.is_success:
            card = answer.json()["card"]
            self._client_log.progress["redemptions"] += 1
        elif answer.json()["error"] != "used":
            self._client_log.surprises.append(f"{code} got {answer.text}")
        self._client_log.redemptions.append(Redemption(name, code, card, answer.status_code))

    async def _trade(self):
        (proposer, give), (recipient, take) = scenario.TRADERS.items()
        while not self.is_closing:
            for name, card in scenario.TRADERS.items():
                await self._redeem(name, card, next(self._codes[card]))
            terms = {"to": recipient, "give": [give], "take": [take]}
            offer = await self._clients[proposer].post("trades/", **terms)
            trade_id = offer.raise_for_status().json()["id"]
            taps = (self._clients[recipient].post(f"trades/{trade_id}/accept/") for _ in range(2))
            for answer in await asyncio.gather(*taps):
                answer.raise_for_status()
            moves = [(give, proposer, recipient), (take, recipient, proposer)]
            self._client_log.trades.append(Trade(trade_id, moves))
            self._client_log.progress["trades"] += 1
            await asyncio.sleep(PAUSE)
