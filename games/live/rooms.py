"""The matches that this process has sockets for."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from games import queries, uptime
from games.live.relay import relay
from games.live.room import CHECK_SECONDS as CHECK_SECONDS
from games.live.room import Room as Room
from games.live.threads import on_rounds
from games.positions import Position
from games.services.dismissing import dismissals
from games.services.tidying import note_attendance
from games.thinking import thinkers

logger = logging.getLogger(__name__)

ROOMS_AT_A_TIME = 250
"""The rounds stop for breath after so many, so that no move waits for thousands."""
GREETING_SECONDS = 0.05
"""Rooms that open within this time are checked in one query."""


class Load(NamedTuple):
    """What this process holds now, and how many moves its sockets have played since it began."""

    rooms: int
    sockets: int
    moves: int


class Hub:
    """Opens and closes rooms, and does this process's rounds."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._users: defaultdict[int, list[Callable[[datetime], None]]] = defaultdict(list)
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
        thinkers.are_apart = True
        self._checker = self._checker or asyncio.create_task(self._check_forever())

    @contextmanager
    def room_for(self, position: Position) -> Iterator[Room]:
        match_id = position.match.pk
        self.start()
        if match_id not in self._rooms:
            room = self._rooms[match_id] = Room(position)
            relay.subscribe(match_id, room.refresh, room.hear, partial(self._introduce, room))
        room = self._rooms[match_id]
        room.offer(position)
        del position  # It would be kept for as long as the socket is open.
        room.sockets += 1
        try:
            yield room
        finally:
            room.sockets -= 1
            if not room.sockets:
                relay.unsubscribe(match_id)
                self._rooms.pop(match_id).close()

    def watch(self, user_id: int, on_dismissal: Callable[[datetime], None]) -> None:
        self._users[user_id].append(on_dismissal)

    def unwatch(self, user_id: int, on_dismissal: Callable[[datetime], None]) -> None:
        self._users[user_id].remove(on_dismissal)
        if not self._users[user_id]:
            del self._users[user_id]

    def _introduce(self, room: Room) -> None:
        """Word reaches it from now on, but it may have changed while nobody here was listening."""
        room.company.call_roll()
        self._newcomers[room.position.match.id] = room
        self._greeter = self._greeter or asyncio.create_task(self._greet())

    async def _greet(self) -> None:
        while self._newcomers:
            await asyncio.sleep(GREETING_SECONDS)
            rooms = {id: self._newcomers.pop(id) for id in list(self._newcomers)[:ROOMS_AT_A_TIME]}
            with suppress(Exception):  # The rounds try again.
                await self._compare(rooms)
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
                room.company.keep_in_touch(room.position)
            await asyncio.sleep(0)
        await on_rounds(uptime.pulse.beat)
        if self._users:
            for user_id, at in await on_rounds(dismissals):
                for on_dismissal in self._users.get(user_id, ()):
                    on_dismissal(at)
        for part in parts:
            await self._check_on(dict(part))

    async def _check_on(self, rooms: dict[str, Room]) -> None:
        if attended := [match_id for match_id, room in rooms.items() if room.has_somebody_waiting]:
            await on_rounds(note_attendance, match_ids=attended)
        await self._compare(rooms)  # In case word of a change was lost.

    async def _compare(self, rooms: dict[str, Room]) -> None:
        for match_id, version in (await on_rounds(queries.versions, list(rooms))).items():
            rooms[match_id].catch_up_with(version)


hub = Hub()
