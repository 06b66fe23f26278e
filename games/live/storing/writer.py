"""One writer for the process. The steps that arrive during a commit all go into the next."""

import asyncio
import logging
from collections.abc import Container
from functools import cached_property
from typing import Protocol

from django.db import connection

from games.live.storing.postgres import PostgresLog
from games.live.storing.sqlite import SqliteLog
from games.services.stepping import Step

logger = logging.getLogger(__name__)


class Log(Protocol):
    async def append(self, steps: list[Step]) -> Container[str]:
        """Store the steps whose matches are as they assumed, and give those matches' ids."""

    async def close(self) -> None: ...


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[Step, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    @cached_property
    def _log(self) -> Log:
        return PostgresLog() if connection.vendor == "postgresql" else SqliteLog()

    def store(self, step: Step) -> asyncio.Future[bool]:
        """Whether it is known to be committed. A match may have only one step waiting."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((step, answer))
        self._task = self._task or asyncio.create_task(self._write())
        return answer

    async def close(self) -> None:
        if self._task:
            await self._task
        await self._log.close()

    async def _write(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            try:
                stored = await self._log.append([step for step, _ in batch])
            except Exception as error:
                # Each is then tried alone, so one bad step costs the others only time.
                logger.warning("Cannot store %d moves together: %r", len(batch), error)
                stored = ()
            for step, answer in batch:
                if not answer.cancelled():
                    answer.set_result(step.after.match.id in stored)
        self._task = None


writer = Writer()
