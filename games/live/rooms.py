"""The matches that this process has sockets for."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from django.utils import timezone

from games import positions, queries
from games.live.relay import relay
from games.live.threads import in_thread
from games.positions import Position
from games.services.playing import advance

logger = logging.getLogger(__name__)

CHECK_SECONDS = 2


class Room:
    """Reads one match when it changes, and acts on its deadlines, for all its sockets here.

    It shows only what it has read back from the database, so nothing is shown before it is stored.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.sockets = 0
        self._changed = asyncio.Event()
        self._stale = asyncio.Event()
        self._task = asyncio.create_task(self._keep_up())

    def refresh(self) -> None:
        self._stale.set()

    def offer(self, position: Position) -> None:
        if position.match.version >= self.position.match.version:
            self.position = position
            self._changed.set()
            self._changed = asyncio.Event()

    async def changes(self) -> AsyncIterator[Position]:
        """The position now, and after each change. A slow reader skips to the latest."""
        shown = -1
        while True:
            if self.position.match.version > shown:
                shown = self.position.match.version
                yield self.position
            else:
                await self._changed.wait()

    def close(self) -> None:
        self._task.cancel()

    async def _keep_up(self) -> None:
        match_id = self.position.match.pk
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), self._seconds_until_due())
            try:
                if self._seconds_until_due() == 0:
                    await in_thread(advance, match_id=match_id)
                self._stale.clear()
                self.offer(await in_thread(positions.load, match_id))
            except Exception:
                logger.exception("Cannot keep up with match %s", match_id)
                await asyncio.sleep(CHECK_SECONDS)
                self.refresh()

    def _seconds_until_due(self) -> float | None:
        due_at = self.position.match.due_at
        return max((due_at - timezone.now()).total_seconds(), 0) if due_at else None


class Hub:
    """Opens and closes rooms, and checks them against the database in case word was lost."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._checker: asyncio.Task[None] | None = None

    @contextmanager
    def room_for(self, position: Position) -> Iterator[Room]:
        match_id = position.match.pk
        self._checker = self._checker or asyncio.create_task(self._check_forever())
        if match_id not in self._rooms:
            self._rooms[match_id] = Room(position)
            relay.subscribe(match_id, self._rooms[match_id].refresh)
        room = self._rooms[match_id]
        room.offer(position)
        room.sockets += 1
        try:
            yield room
        finally:
            room.sockets -= 1
            if not room.sockets:
                relay.unsubscribe(match_id)
                self._rooms.pop(match_id).close()

    async def _check_forever(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            rooms = dict(self._rooms)
            try:
                versions = await in_thread(queries.versions, list(rooms))
            except Exception as error:
                logger.warning("Cannot check the open matches: %s", error)
                continue
            for match_id, version in versions.items():
                if version > rooms[match_id].position.match.version:
                    rooms[match_id].refresh()


hub = Hub()
