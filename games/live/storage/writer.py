"""One writer for the process. The steps that arrive during a commit all go into the next."""

import asyncio
import logging
from functools import cached_property

from django.db import connection

from games.live.batches import Batcher
from games.live.storage.postgres import PostgresStorage
from games.live.storage.sqlite import SqliteStorage
from games.matches.services.fast_moves import Step

logger = logging.getLogger(__name__)

BATCH_SIZE = 1_000


class Writer:
    def __init__(self) -> None:
        self._batcher = Batcher(self._write, max_size=BATCH_SIZE)

    @cached_property
    def _storage(self) -> PostgresStorage | SqliteStorage:
        return PostgresStorage() if connection.vendor == "postgresql" else SqliteStorage()

    def store(self, step: Step) -> asyncio.Future[bool]:
        """Queue a step. Resolve to whether it is known to be committed.

        A match may have only one step waiting.
        """
        return self._batcher.submit(step)

    async def close(self) -> None:
        await self._batcher.finish()
        await self._storage.close()

    async def _write(self, steps: list[Step]) -> list[bool]:
        try:
            stored = await self._storage.append(steps)
        except Exception as error:
            # Each is then tried alone, so one bad step costs the others only time.
            logger.warning("Cannot store %d moves together: %r", len(steps), error)
            stored = set()
        return [step.after.match.id in stored for step in steps]


writer = Writer()
