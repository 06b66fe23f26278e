"""Threads on which the event loop runs code that uses the database."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
R = TypeVar("R")

# Channels would use a single thread, where one match waiting for its lock holds up all the others.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="match")
_heartbeat_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="heartbeat")


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    return await _call(_threads, partial(function, *args, **kwargs))


def threaded(function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    return lambda *args, **kwargs: in_thread(function, *args, **kwargs)


async def in_heartbeat_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run the hub's periodic work on its own thread, so that it never queues behind a crowd."""
    return await _call(_heartbeat_thread, partial(function, *args, **kwargs))


def _call(threads: ThreadPoolExecutor, work: Callable[[], R]) -> asyncio.Future[R]:
    def work_and_release() -> R:
        try:
            return work()
        finally:
            close_old_connections()  # This hands a pooled one back.

    return asyncio.get_running_loop().run_in_executor(threads, work_and_release)
