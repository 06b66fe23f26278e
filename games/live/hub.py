"""The matches that this process has sockets for."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError
from django.utils import timezone

from games.live.clients import clients
from games.live.relay import relay
from games.live.revocation import recent_dismissals
from games.live.room import CHECK_SECONDS, Room
from games.live.sockets import RESTARTING, SIGNED_OUT
from games.live.threads import in_heartbeat_thread
from games.matches import contacts, queries, uptime
from games.matches.bot_pool import bot_pool
from games.matches.positions import Position
from games.matches.services.cleanup import mark_attended

logger = logging.getLogger(__name__)

ROOMS_AT_A_TIME = 250
"""The rounds stop for breath after so many, so that no move waits for thousands."""
GREETING_SECONDS = 0.05
"""Rooms that open within this time are checked in one query."""
HANDED_OVER_A_SECOND = 500
"""Sockets. Another process can open this many and keep up with their moves."""
HANDOVER_SECONDS = 20
"""At most, so a process that holds more goes faster."""
HANDOVER_PAUSE_SECONDS = 0.1
HANDOVER_PATIENCE_SECONDS = 3
"""For the database."""


class Load(NamedTuple):
    """What this process holds now, and how many moves its sockets have played since it began."""

    rooms: int
    sockets: int
    moves: int


class Hub:
    """Opens and closes rooms, and does this process's rounds."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._newcomers: dict[str, Room] = {}
        self._greeter: asyncio.Task[None] | None = None
        self._checker: asyncio.Task[None] | None = None
        self.moves = 0

    def load(self) -> Load:
        """This may be called from any thread."""
        rooms = list(self._rooms.values())
        return Load(len(rooms), sum(room.sockets for room in rooms), self.moves)

    def start(self) -> None:
        """From now on this process counts as serving. Calling it again does nothing."""
        bot_pool.uses_processes = True
        if self._checker is None:
            self._checker = asyncio.create_task(self._check_forever())
            relay.start(on_joining=self._introduce_all)

    def enter(self, position: Position) -> Room:
        """The match's room, which stays open until as many have left as have entered."""
        match_id = position.match.pk
        self.start()
        if room := self._rooms.get(match_id):
            room.offer(position)
        else:
            room = self._rooms[match_id] = Room(position)
            relay.subscribe(match_id, room.refresh, room.hear)
            self._newcomers[match_id] = room
            self._greeter = self._greeter or asyncio.create_task(self._greet())
        room.sockets += 1
        return room

    def leave(self, room: Room) -> None:
        room.sockets -= 1
        if not room.sockets:
            relay.unsubscribe(room.position.match.id)
            self._rooms.pop(room.position.match.id).close()

    async def hand_over(self) -> None:
        """Once this process takes no new sockets: send its matches away, a few at a time.

        The others then need not open thousands at once. With no others, there is no point.
        """
        rooms = list(self._rooms.values())
        pace = max(HANDED_OVER_A_SECOND, self.load().sockets / HANDOVER_SECONDS)
        if self.load().sockets <= pace * HANDOVER_PAUSE_SECONDS:
            return
        uptime.heartbeat.is_retiring = True
        began_at, sent = time.monotonic(), 0
        while rooms and await _is_relieved():
            while rooms and sent < pace * (time.monotonic() - began_at):
                for socket in rooms.pop().company.sockets:
                    socket.send_away(RESTARTING)
                    sent += 1
            await asyncio.sleep(HANDOVER_PAUSE_SECONDS)

    def _introduce_all(self) -> None:
        """Their answers give the versions that they hold."""
        for room in self._rooms.values():
            room.company.call_roll(asks=True)

    async def _greet(self) -> None:
        """A match may have changed between its being read and its room's opening."""
        while self._newcomers:
            await asyncio.sleep(GREETING_SECONDS)
            rooms = {id: self._newcomers.pop(id) for id in list(self._newcomers)[:ROOMS_AT_A_TIME]}
            with suppress(Exception):  # The rounds try again.
                for match_id, version in await _versions_of(rooms):
                    rooms[match_id].catch_up_with(version)
        self._greeter = None

    async def _check_forever(self) -> None:
        while True:
            pause = asyncio.create_task(asyncio.sleep(CHECK_SECONDS))
            try:
                await self._check()
            except Exception as error:
                logger.warning("Cannot check the open matches: %s", error)
            await pause

    async def _check(self) -> None:
        rooms = list(self._rooms.items())
        parts = [rooms[n : n + ROOMS_AT_A_TIME] for n in range(0, len(rooms), ROOMS_AT_A_TIME)]
        for part in parts:  # First, since this needs no database.
            for _, room in part:
                room.company.keep_in_touch()
            await asyncio.sleep(0)
        relay.keep_in_touch()
        await in_heartbeat_thread(uptime.heartbeat.beat)
        await in_heartbeat_thread(contacts.contact_log.store)
        if rooms:
            for user_id, at in await in_heartbeat_thread(recent_dismissals):
                for socket in clients.sockets_of(user_id):
                    # A login in the future is from before the system clock stepped back.
                    if not at < socket.signed_in_at <= timezone.now():
                        socket.send_away(SIGNED_OUT)
        for part in parts:
            await self._check_on(dict(part))

    async def _check_on(self, rooms: dict[str, Room]) -> None:
        for room in rooms.values():
            room.keep_time()
        if attended := [match_id for match_id, room in rooms.items() if room.take_attendance()]:
            await in_heartbeat_thread(mark_attended, match_ids=attended)
        for match_id, version in await _versions_of(rooms):  # In case word of a change was lost.
            rooms[match_id].compare_with(version)


async def _is_relieved() -> bool:
    with suppress(DatabaseError, TimeoutError):
        async with asyncio.timeout(HANDOVER_PATIENCE_SECONDS):
            return await in_heartbeat_thread(uptime.heartbeat.is_relieved)
    return False


async def _versions_of(match_ids: Iterable[str]) -> Iterable[tuple[str, int]]:
    return (await in_heartbeat_thread(queries.versions, list(match_ids))).items()


hub = Hub()
