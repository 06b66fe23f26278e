"""Work that costs little more for a hundred than for one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Batcher(Generic[Question, Answer]):
    """One batch is worked on at a time, and the questions that come meanwhile make up the next.

    So a lone question never waits for company, and every answer is newer than its question.
    """

    def __init__(
        self, work: Callable[[list[Question]], Awaitable[Sequence[Answer]]], *, most: int
    ) -> None:
        self._work, self._most = work, most
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        """If the work raises an error, that is the answer to all of its batch."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        self._task = self._task or asyncio.create_task(self._work_through())
        return answer

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _work_through(self) -> None:
        try:
            while batch := self._waiting[: self._most]:
                del self._waiting[: self._most]
                await self._answer(batch)
        finally:
            self._task = None

    async def _answer(self, batch: list[tuple[Question, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self._work([question for question, _ in batch])
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.done():
                    future.set_result(answer)
        except Exception as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
