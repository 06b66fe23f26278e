"""The matches that this process has sockets for."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from django.utils import timezone

from games import positions, queries, uptime
from games.live.company import Company
from games.live.relay import relay
from games.live.talk import Talk
from games.live.threads import in_thread
from games.models import Match
from games.positions import Position
from games.rules.protocol import Json
from games.services.duties import do_what_is_due, play_for_bots
from games.services.tidying import note_attendance
from games.thinking import thinkers

logger = logging.getLogger(__name__)

CHECK_SECONDS = uptime.BEAT.total_seconds()


class Room:
    """Reads one match when it changes, and acts on its deadlines, for all its sockets here.

    It shows only what it has read back from the database, so nothing is shown before it is stored.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.sockets = 0
        self.company = Company(position.match.pk, self._stir)
        self.talk = Talk(position.match.pk, self._stir)
        self._changed = asyncio.Event()
        self._stale = asyncio.Event()
        self._task = asyncio.create_task(self._keep_up())

    def refresh(self) -> None:
        self._stale.set()

    def offer(self, position: Position) -> None:
        if position.match.version >= self.position.match.version:
            self.position = position
            self._stir()

    def hear(self, process: str, word: Json) -> None:
        if word["about"] == "roll":
            self.company.hear(process, word)
        elif word["about"] == "phrase":
            self.talk.hear(word)

    @property
    def has_somebody_waiting(self) -> bool:
        is_open = self.position.match.status == Match.Status.OPEN
        return is_open and any(self.company.has_here(s.user_id) for s in self.position.people())

    async def changes(self) -> AsyncIterator[Position]:
        """The position now, and whenever anything happens. A slow reader skips to the latest."""
        while True:
            changed = self._changed
            yield self.position
            await changed.wait()

    def close(self) -> None:
        self._task.cancel()

    def _stir(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _keep_up(self) -> None:
        match_id = self.position.match.pk
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), self._seconds_until_due())
            try:
                if self._seconds_until_due() == 0:
                    await self._advance(match_id)
                self._stale.clear()
                self.offer(await in_thread(positions.load, match_id))
            except Exception:
                logger.exception("Cannot keep up with match %s", match_id)
                await asyncio.sleep(CHECK_SECONDS)
                self.refresh()

    async def _advance(self, match_id: str) -> None:
        """Like duties.advance, but no thread waits while a bot thinks."""
        if questions := await in_thread(do_what_is_due, match_id=match_id):
            answers = [(q, await asyncio.wrap_future(thinkers.ask(q))) for q in questions]
            await in_thread(play_for_bots, match_id=match_id, answers=answers)

    def _seconds_until_due(self) -> float | None:
        due_at = self.position.match.due_at
        return max((due_at - timezone.now()).total_seconds(), 0) if due_at else None


class Load(NamedTuple):
    """What this process holds now, and how many moves its sockets have played since it began."""

    rooms: int
    sockets: int
    moves: int


class Hub:
    """Opens and closes rooms, and does this process's rounds."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._checker: asyncio.Task[None] | None = None
        self._pulse = uptime.Pulse()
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
            relay.subscribe(match_id, room.refresh, room.hear)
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
            try:
                await self._check(dict(self._rooms))
            except Exception as error:
                logger.warning("Cannot check the open matches: %s", error)
            await asyncio.sleep(CHECK_SECONDS)

    async def _check(self, rooms: dict[str, Room]) -> None:
        for room in rooms.values():
            room.company.keep_in_touch(room.position)
        await in_thread(self._pulse.beat)
        if not rooms:
            return
        attended = [match_id for match_id, room in rooms.items() if room.has_somebody_waiting]
        await in_thread(note_attendance, match_ids=attended)
        # In case word of a change was lost.
        for match_id, version in (await in_thread(queries.versions, list(rooms))).items():
            if version > rooms[match_id].position.match.version:
                rooms[match_id].refresh()


hub = Hub()
