"""A thread pool for requests: clients take turns, and nobody waits in vain.

A whole faire may share an address, so its requests wait rather than fail. They wait behind each
other, and leave a thread free, so that a flood from one address holds up no other. A request
whose client has gone is never started. Once more are waiting than the pool can serve in time,
the newest in the longest queue is refused.

All but the work itself runs on the event loop, so nothing here needs a lock.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.exceptions import RequestAborted

T = TypeVar("T")

PACE_SAMPLES = 200
PACE_SECONDS = 1
"""The pool's pace is known after this many starts, or this long, with requests always waiting."""

HELD_UP_SECONDS = 0.1
"""Python runs one thread at a time, so a pool starts only a few `at_a_time`: the matches' event
loop waits behind each. Its other threads stand in for requests that take longer than this."""


class Overloaded(Exception):
    """The request was not started, since it would have had to wait too long."""


class Lane(NamedTuple):
    """One queue. An address has several, so that a crowd's polls do not hold up its owner."""

    address: str
    kind: str = ""


@dataclass(eq=False)
class _Job:
    lane: Lane
    work: Callable[[], Any]
    key: bytes
    outcome: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    disconnects: list[asyncio.Future[Any]] = field(default_factory=list)


class FairThreadPool:
    def __init__(
        self, name: str, *, threads: int, max_queue: int, max_wait: float, at_a_time: int = 2
    ) -> None:
        self._at_a_time = at_a_time
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._threads, self._share = threads, max(threads - 1, 1)
        self._max_queue, self._max_wait = max_queue, max_wait
        self._queues: dict[Lane, deque[_Job]] = {}  # In the order of their turns.
        self._waiting: set[_Job] = set()
        self._running: Counter[str] = Counter()
        self._just_started: set[_Job] = set()
        self._joinable: dict[bytes, _Job] = {}
        self._gaps: deque[float] = deque(maxlen=PACE_SAMPLES)
        self._last_start = 0.0

    async def run(
        self,
        lane: Lane,
        work: Callable[[], T],
        *,
        disconnect: asyncio.Future[Any],
        key: bytes = b"",
        patience: float | None = None,
    ) -> T:
        """Return the work's result, or raise Overloaded, or RequestAborted after `disconnect`.

        Calls with the same `key` share one run of the work, and the first one's place. That place
        outlasts a disconnect, since a browser hangs up just before it sends a form again. Work that
        has not started after `patience` seconds is refused.
        """
        job = self._joinable.get(key) or self._enqueue(_Job(lane, work, key))
        job.disconnects.append(disconnect)
        if not key:
            disconnect.add_done_callback(lambda _: self._drop(job, RequestAborted()))
        self._start_next()
        self._shed()
        # The default is for when nothing moves at all, and so there is no pace to go by.
        patience = patience or settings.FMSF_AUDIENCE_PATIENCE * self._max_wait
        timer = job.outcome.get_loop().call_later(patience, self._drop, job, Overloaded())
        try:
            result: T = await asyncio.shield(job.outcome)
            return result
        finally:
            timer.cancel()

    def _enqueue(self, job: _Job) -> _Job:
        if not self._waiting:
            self._gaps.clear()
            self._last_start = time.monotonic()
        self._queues.setdefault(job.lane, deque()).append(job)
        self._waiting.add(job)
        if job.key:
            self._joinable[job.key] = job
        return job

    def _dequeue(self, job: _Job) -> None:
        self._waiting.remove(job)
        self._queues[job.lane].remove(job)
        if not self._queues[job.lane]:
            del self._queues[job.lane]

    def _drop(self, job: _Job, reason: Exception) -> None:
        if job in self._waiting:
            self._dequeue(job)
            self._joinable.pop(job.key, None)
            job.outcome.set_exception(reason)

    def _start_next(self) -> None:
        while self._running.total() < self._threads and len(self._just_started) < self._at_a_time:
            ready = (lane for lane in self._queues if self._running[lane.address] < self._share)
            if (lane := next(ready, None)) is None:
                return
            job = self._queues[lane][0]
            if all(disconnect.done() for disconnect in job.disconnects):
                self._drop(job, RequestAborted())
            else:
                self._queues[lane] = self._queues.pop(lane)
                self._start(job)

    def _start(self, job: _Job) -> None:
        self._dequeue(job)
        self._running[job.lane.address] += 1
        now = time.monotonic()
        self._gaps.append(now - self._last_start)
        self._last_start = now
        self._just_started.add(job)
        loop = job.outcome.get_loop()
        held_up = loop.call_later(HELD_UP_SECONDS, self._make_way, job)
        run = loop.run_in_executor(self._executor, job.work)
        run.add_done_callback(lambda _: held_up.cancel())
        run.add_done_callback(lambda _: self._finish(job, run))

    def _finish(self, job: _Job, run: asyncio.Future[Any]) -> None:
        self._running -= Counter([job.lane.address])
        self._joinable.pop(job.key, None)
        if error := run.exception():
            job.outcome.set_exception(error)
        else:
            job.outcome.set_result(run.result())
        self._make_way(job)

    def _make_way(self, job: _Job) -> None:
        self._just_started.discard(job)
        self._start_next()
        self._shed()

    def _shed(self) -> None:
        for _ in range(len(self._waiting) - self._room()):
            longest = max(reversed(self._queues.values()), key=len)
            self._drop(longest[-1], Overloaded())

    def _room(self) -> int:
        """Return how many may wait.

        One stall, as on a lock, does not count towards the pace. A queue no longer than one
        audience may take longer, so that a slow laptop still serves everybody after a show.
        """
        seconds = sum(self._gaps) - max(self._gaps, default=0)
        if not seconds or (seconds < PACE_SECONDS and len(self._gaps) < PACE_SAMPLES):
            return self._max_queue
        in_time = self._max_wait * (len(self._gaps) - 1) / seconds
        audience = min(settings.FMSF_AUDIENCE, settings.FMSF_AUDIENCE_PATIENCE * in_time)
        return int(min(self._max_queue, max(in_time, audience)))
