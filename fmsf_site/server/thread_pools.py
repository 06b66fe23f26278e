"""A thread pool in which client addresses take turns.

A whole faire may share an address, so its requests wait rather than fail. They wait behind each
other, and leave a thread free, so that a flood from one address holds up no other.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar

from fmsf_site.core.errors import Refusal

T = TypeVar("T")


@dataclass
class _Queue:
    turns: asyncio.Semaphore
    length: int = 0


class FairThreadPool:
    def __init__(self, name: str, *, threads: int, max_queue: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._share = max(threads - 1, 1)
        self._max_queue = max_queue
        self._queues: dict[str, _Queue] = {}

    async def run(self, address: str, work: Callable[[], T]) -> T:
        if (queue := self._queues.get(address)) is None:
            queue = self._queues[address] = _Queue(asyncio.Semaphore(self._share))
        if queue.length >= self._max_queue:
            detail = "Too many requests from your network are waiting. Try again in a minute."
            raise Refusal("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
        queue.length += 1
        try:
            async with queue.turns:
                return await asyncio.wrap_future(self._threads.submit(work))
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[address]
