"""Each fault waits until work is in flight, kills, restarts, and waits until all work goes on."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

import psycopg

PATIENCE = 240
OUTAGE = 2
CLOCK = 12
"""Seconds. The database stays down for longer than this clock has left."""

LAST_WRITES = "games_move, binder_deed"
"""A move cannot be stored without the first. A redemption or a trade ends with the second."""
PRIZE_WRITE = "tournaments_award"
"""By then the last result is in the bracket, and the card is in the winner's binder."""


async def until(lacking, what):
    """Wait until the coroutine function `lacking` finds nothing lacking."""
    deadline = time.monotonic() + PATIENCE
    while missing := await lacking():
        assert time.monotonic() < deadline, f"Waited in vain for {what}: {missing}"
        await asyncio.sleep(0.05)


class Faults:
    def __init__(self, services, crowd, client_log, say):
        self._services, self._crowd, self._client_log, self._say = services, crowd, client_log, say

    async def one_of_each(self, round_number):
        """Odd rounds also kill the database at an instant that nothing has prepared."""
        first, second = self._services.webs[:: -1 if round_number % 2 else 1]
        await self._kill_web_in_mid_write(first)
        await self._kill_unawares(second, busy=[second])
        await self._kill_worker_in_mid_prize()
        await self._kill_unawares(self._services.beat, busy=self._services.webs)
        await self._kill_unawares(self._services.redis, busy=self._services.webs)
        await self._kill_postgres_in_mid_write()
        if round_number % 2:
            await self._kill_unawares(self._services.postgres, busy=self._services.webs)

    async def see_all_work_go_on(self):
        cup = await self._crowd.call_cup()
        kinds = ["fmsf moves", "fencing moves", "held moves", "redemptions", "trades"]
        kinds += [f"answers from {web.name}" for web in self._services.webs]
        before = {kind: self._client_log.progress[kind] for kind in kinds} | {f"tables at {cup}": 0}

        async def stalled():
            return [kind for kind in before if self._client_log.progress[kind] == before[kind]]

        await until(stalled, "more")

    async def _kill_unawares(self, victim, *, busy):
        await self._until_in_flight(busy)
        self._kill(victim)
        await self._bring_back(victim)

    async def _kill_web_in_mid_write(self, web):
        # Whoever is held up at the other process sends nothing to this one, so it may take tries.
        async def idle():
            async with self._holding_up(LAST_WRITES) as writers:
                with suppress(TimeoutError):
                    async with asyncio.timeout(3):
                        await self._until_writing(writers, web.name)
                        await self._until_in_flight([web])
                    return self._kill(web)
            await asyncio.sleep(OUTAGE)
            return web.name

        await until(idle, "a write and a move at")
        await self._bring_back(web)

    async def _kill_worker_in_mid_prize(self):
        async with self._holding_up(PRIZE_WRITE) as writers:
            await self._crowd.call_cup()  # The earlier ones may all be over.
            await self._until_writing(writers, "worker")
            self._kill(self._services.worker)
        await self._bring_back(self._services.worker)

    async def _kill_postgres_in_mid_write(self):
        go_on = await self._crowd.start_a_clock(CLOCK)
        async with self._holding_up(LAST_WRITES) as writers:
            await self._until_writing(writers, "web")
            await self._until_in_flight(self._services.webs)
            self._kill(self._services.postgres)
        await asyncio.sleep(CLOCK)
        go_on.set()
        await self._bring_back(self._services.postgres)

    def _kill(self, victim):
        assert victim.is_running, f"{victim.name} had ended by itself."
        in_flight = sum(self._client_log.unanswered.values())
        victim.kill()
        self._say(f"Killed {victim.name}, with {in_flight} requests and moves in flight.")

    async def _bring_back(self, victim):
        await asyncio.sleep(OUTAGE)
        await asyncio.to_thread(victim.start().wait_until_ready)
        began = time.monotonic()
        await self.see_all_work_go_on()
        self._say(f"Every kind of work had gone on {time.monotonic() - began:.1f} s after.")

    async def _until_in_flight(self, webs):
        deadline, unanswered = time.monotonic() + PATIENCE, self._client_log.unanswered
        while not all(
            any(unanswered[web.name, kind] for web in webs) for kind in ("move", "request")
        ):
            assert time.monotonic() < deadline, "A move and a request were never both in flight."
            await asyncio.sleep(0.001)

    async def _until_writing(self, writers, name):
        async def missing():
            return None if any(writer.startswith(name) for writer in await writers()) else name

        await until(missing, "a half-done transaction of")

    @asynccontextmanager
    async def _holding_up(self, tables):
        """Writes to these tables wait. Gives a way to ask who has written, and is now waiting."""
        database = await psycopg.AsyncConnection.connect(self._services.postgres.url)

        async def writers():
            await database.execute("SELECT pg_stat_clear_snapshot()")
            waiting = await database.execute(
                "SELECT application_name FROM pg_stat_activity"
                " WHERE backend_xid IS NOT NULL AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return [name for (name,) in await waiting.fetchall()]

        try:
            await database.execute(f"LOCK TABLE {tables} IN SHARE MODE")
            yield writers
        finally:
            await database.close()
