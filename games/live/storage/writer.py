"""One writer for the process. The steps that arrive during a commit all go into the next."""

import asyncio
import logging
from collections.abc import Container
from functools import cached_property
from typing import Protocol

from django.db import connection

from games.live.batches import Batcher
from games.live.storage.postgres import PostgresStorage
from games.live.storage.sqlite import SqliteStorage
from games.matches.services.fast_moves import Step

logger = logging.getLogger(__name__)

STEPS_AT_A_TIME = 1_000


class Log(Protocol):
    async def append(self, steps: list[Step]) -> Container[str]:
        """Store the steps whose matches are as they assumed, and give those matches' ids."""

    async def close(self) -> None: ...


class Writer:
    def __init__(self) -> None:
        self._batches = Batcher(self._write, most=STEPS_AT_A_TIME)

    @cached_property
    def _log(self) -> Log:
        return PostgresStorage() if connection.vendor == "postgresql" else SqliteStorage()

    def store(self, step: Step) -> asyncio.Future[bool]:
        """Whether it is known to be committed. A match may have only one step waiting."""
        return self._batches.ask(step)

    async def close(self) -> None:
        await self._batches.finish()
        await self._log.close()

    async def _write(self, steps: list[Step]) -> list[bool]:
        try:
            stored = await self._log.append(steps)
        except Exception as error:
            # Each is then tried alone, so one bad step costs the others only time.
            logger.warning("Cannot store %d moves together: %r", len(steps), error)
            stored = ()
        return [step.after.match.id in stored for step in steps]


writer = Writer()
