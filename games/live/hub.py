"""This process's rooms, and the heartbeat that checks them every few seconds."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError
from django.utils import timezone

from games.live.protocol import RESTARTING, SIGNED_OUT
from games.live.rate_limits import clients
from games.live.relay import relay
from games.live.revocation import recent_dismissals
from games.live.room import CHECK_SECONDS, Room
from games.live.threads import in_heartbeat_thread
from games.matches import downtime, queries, reachability
from games.matches.bot_pool import bot_pool
from games.matches.positions import Position
from games.matches.services.cleanup import mark_attended

logger = logging.getLogger(__name__)

BATCH_SIZE = 250
"""The heartbeat yields after so many rooms, so that no move waits for thousands."""
NEW_ROOM_SECONDS = 0.05
"""Rooms that open within this time are checked in one query."""
HANDOVER_SOCKETS_PER_SECOND = 500
"""Another process can open this many and keep up with their moves."""
MAX_HANDOVER_SECONDS = 20
"""A process that holds more sockets goes faster."""
HANDOVER_PAUSE_SECONDS = 0.1
HANDOVER_QUERY_TIMEOUT = 3


class Load(NamedTuple):
    """What this process holds now, and how many moves its sockets have played since it began."""

    rooms: int
    sockets: int
    moves: int


class Hub:
    """Opens and closes rooms, and runs this process's heartbeat."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._new_rooms: dict[str, Room] = {}
        self._new_room_checker: asyncio.Task[None] | None = None
        self._checker: asyncio.Task[None] | None = None
        self.moves = 0

    def load(self) -> Load:
        """Return the counts for metrics. This is safe on any thread."""
        rooms = list(self._rooms.values())
        return Load(len(rooms), sum(room.sockets for room in rooms), self.moves)

    def start(self) -> None:
        """Start the heartbeat, by which this process counts as serving, unless it is running."""
        bot_pool.uses_processes = True
        if self._checker is None:
            self._checker = asyncio.create_task(self._check_forever())
            relay.start(on_joining=self._broadcast_presence)

    def enter(self, position: Position) -> Room:
        """Return the match's room, which stays open until as many have left as have entered."""
        match_id = position.match.pk
        self.start()
        if room := self._rooms.get(match_id):
            room.update(position)
        else:
            room = self._rooms[match_id] = Room(position)
            relay.subscribe(match_id, room)
            self._new_rooms[match_id] = room
            self._new_room_checker = self._new_room_checker or asyncio.create_task(
                self._check_new_rooms()
            )
        room.sockets += 1
        return room

    def leave(self, room: Room) -> None:
        room.sockets -= 1
        if not room.sockets:
            relay.unsubscribe(room.position.match.id)
            self._rooms.pop(room.position.match.id).close()

    async def hand_over(self) -> None:
        """Close the sockets a few matches at a time, once this process takes no new ones.

        The others then need not open thousands at once. With no others, there is no point.
        """
        rooms = list(self._rooms.values())
        pace = max(HANDOVER_SOCKETS_PER_SECOND, self.load().sockets / MAX_HANDOVER_SECONDS)
        if self.load().sockets <= pace * HANDOVER_PAUSE_SECONDS:
            return
        downtime.heartbeat.is_draining = True
        began_at, sent = time.monotonic(), 0
        while rooms and await _others_are_serving():
            while rooms and sent < pace * (time.monotonic() - began_at):
                for socket in rooms.pop().presence.sockets:
                    socket.dismiss(RESTARTING)
                    sent += 1
            await asyncio.sleep(HANDOVER_PAUSE_SECONDS)

    def _broadcast_presence(self) -> None:
        """Tell the other processes who is here. Their answers give the revisions that they hold."""
        for room in self._rooms.values():
            room.presence.broadcast(asks=True)

    async def _check_new_rooms(self) -> None:
        """Catch any change made between the reading of a match and the opening of its room."""
        while self._new_rooms:
            await asyncio.sleep(NEW_ROOM_SECONDS)
            rooms = {id: self._new_rooms.pop(id) for id in list(self._new_rooms)[:BATCH_SIZE]}
            with suppress(Exception):  # The heartbeat tries again.
                await _catch_up(rooms)
        self._new_room_checker = None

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
        parts = [rooms[n : n + BATCH_SIZE] for n in range(0, len(rooms), BATCH_SIZE)]
        for part in parts:  # First, since this needs no database.
            for _, room in part:
                room.presence.heartbeat()
            await asyncio.sleep(0)
        relay.heartbeat()
        await in_heartbeat_thread(downtime.heartbeat.beat)
        await in_heartbeat_thread(reachability.contact_log.store)
        if rooms:
            for user_id, at in await in_heartbeat_thread(recent_dismissals):
                for socket in clients.sockets_of(user_id):
                    # A login in the future is from before the system clock stepped back.
                    if not at < socket.signed_in_at <= timezone.now():
                        socket.dismiss(SIGNED_OUT)
        for part in parts:
            await self._check_rooms(dict(part))

    async def _check_rooms(self, rooms: dict[str, Room]) -> None:
        for room in rooms.values():
            room.check_clocks()
        if attended := [match_id for match_id, room in rooms.items() if room.take_attendance()]:
            await in_heartbeat_thread(mark_attended, match_ids=attended)
        await _catch_up(rooms)  # In case a relay message was lost.


async def _catch_up(rooms: dict[str, Room]) -> None:
    for match_id, revision in await in_heartbeat_thread(queries.revisions, list(rooms)):
        rooms[match_id].catch_up_with(revision)


async def _others_are_serving() -> bool:
    with suppress(DatabaseError, TimeoutError):
        async with asyncio.timeout(HANDOVER_QUERY_TIMEOUT):
            return await in_heartbeat_thread(downtime.heartbeat.others_are_serving)
    return False


hub = Hub()
