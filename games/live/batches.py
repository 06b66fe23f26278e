"""Batching for work that costs little more for a hundred items than for one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CROWD = 10
"""A batch this large is followed by the pause. With fewer, a quiet site would go on pausing."""


class Batcher(Generic[Item, Result]):
    """Works on one batch at a time. The items that come meanwhile make up the next.

    So a lone item never waits for others, and its work never begins before it was submitted. When
    items crowd in, a `pause` between batches makes them larger and fewer.
    """

    def __init__(
        self,
        work: Callable[[list[Item]], Awaitable[Sequence[Result]]],
        *,
        max_size: int,
        pause: float = 0,
    ) -> None:
        self._work, self._max_size, self._pause = work, max_size, pause
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        """Queue an item. If the work raises an error, every item of its batch gets that error."""
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        self._task = self._task or asyncio.create_task(self._drain())
        return future

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while batch := self._waiting[: self._max_size]:
                del self._waiting[: self._max_size]
                await self._run(batch)
                if self._pause and CROWD <= len(batch) < self._max_size:
                    await asyncio.sleep(self._pause)
        finally:
            self._task = None

    async def _run(self, batch: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        try:
            results = await self._work([item for item, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
        except Exception as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
