import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from types import SimpleNamespace

import pytest
from django.core.exceptions import RequestAborted

from fmsf_site.server import thread_pools
from fmsf_site.server.thread_pools import FairThreadPool, Lane, Overloaded
from tests.support.site import PATIENCE


def on_a_loop(test):
    """On a thread, since the browser tests leave an event loop running on this one."""

    @wraps(test)
    def run(*args, **kwargs):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(
                asyncio.run, asyncio.wait_for(test(*args, **kwargs), PATIENCE)
            ).result()

    return run


class Pool:
    """A pool whose requests note their names as they start, and end once `gate` is set."""

    def __init__(self, threads=1, max_queue=100, max_wait=PATIENCE):
        self.pool = FairThreadPool("test", threads=threads, max_queue=max_queue, max_wait=max_wait)
        self.gate, self.started = threading.Event(), []

    async def ask(self, name, address="faire", kind="", key=b"", work=None):
        disconnect = asyncio.Future()
        work = work or partial(self._work, name)
        run = self.pool.run(Lane(address, kind), work, disconnect=disconnect, key=key)
        request = asyncio.create_task(run)
        request.hang_up = partial(disconnect.set_result, None)
        await asyncio.sleep(0)
        return request

    async def outcomes(self, requests):
        self.gate.set()
        results = await asyncio.gather(*requests, return_exceptions=True)
        return [type(each) if isinstance(each, Exception) else each for each in results]

    def _work(self, name):
        self.started.append(name)
        self.gate.wait(PATIENCE)
        return name


@on_a_loop
async def test_one_address_waits_its_turn_and_leaves_a_thread_for_others():
    pool = Pool(threads=4)
    flood = [await pool.ask(number) for number in range(20)]
    assert await (await pool.ask("fan", "home", work=lambda: "served")) == "served"
    assert await pool.outcomes(flood) == list(range(20))


@on_a_loop
async def test_requests_that_are_not_held_up_run_two_at_a_time(monkeypatch):
    monkeypatch.setattr(thread_pools, "HELD_UP_SECONDS", PATIENCE)
    pool = Pool(threads=6)
    requests = [await pool.ask(number) for number in range(3)]
    requests[2].hang_up()
    assert await pool.outcomes(requests) == [0, 1, RequestAborted]


@on_a_loop
async def test_an_address_s_lanes_take_turns():
    pool = Pool()
    requests = [await pool.ask(number) for number in range(5)]
    await pool.outcomes([*requests, await pool.ask("owner", kind="staff")])
    assert pool.started == [0, 1, "owner", 2, 3, 4]


@on_a_loop
async def test_a_request_whose_client_has_gone_is_not_started_and_frees_its_place():
    pool = Pool(max_queue=2)
    requests = [await pool.ask(name) for name in ["begun", "gone", "gone too"]]
    for request in requests:
        request.hang_up()
    await asyncio.wait(requests[1:])
    requests.append(await pool.ask("next"))
    assert await pool.outcomes(requests) == ["begun", RequestAborted, RequestAborted, "next"]
    assert pool.started == ["begun", "next"]


@on_a_loop
async def test_a_full_pool_refuses_the_newest_of_the_longest_queue():
    pool = Pool(max_queue=3)
    requests = [await pool.ask(number) for number in range(5)]
    requests.append(await pool.ask("fan", "home"))
    await asyncio.wait(requests[3:5])
    assert await pool.outcomes(requests) == [0, 1, 2, Overloaded, Overloaded, "fan"]


@pytest.mark.parametrize(
    ("seconds", "audience", "served"),
    [
        pytest.param([0.25] * 90, 0, range(40, 56), id="too slow"),
        pytest.param([0.1] * 90, 0, [90], id="in time"),
        pytest.param([30] + [0.1] * 89, 0, [90], id="after a stall"),
        pytest.param([0.25] * 90, 100, [90], id="one audience"),
        pytest.param([1] * 90, 100, range(30, 46), id="one audience, far too slow"),
    ],
)
@on_a_loop
async def test_only_what_cannot_be_served_in_time_is_refused(
    monkeypatch, settings, seconds, audience, served
):
    settings.FMSF_AUDIENCE = audience
    passed = []
    monkeypatch.setattr(thread_pools, "time", SimpleNamespace(monotonic=lambda: sum(passed)))
    pool = Pool(max_wait=10)
    first = await pool.ask("first")
    requests = [await pool.ask("", work=partial(passed.append, each)) for each in seconds]
    _, *outcomes = await pool.outcomes([first, *requests])
    assert len(passed) in served
    assert outcomes == [None] * len(passed) + [Overloaded] * (90 - len(passed))


@on_a_loop
async def test_a_queue_that_does_not_move_refuses_in_the_end():
    pool = Pool(max_wait=0.01)
    requests = [await pool.ask("stuck"), await pool.ask("behind it")]
    await asyncio.wait(requests[1:])
    assert await pool.outcomes(requests) == ["stuck", Overloaded]


@on_a_loop
async def test_a_second_tap_takes_the_place_and_the_answer_of_the_first():
    pool = Pool()
    requests = [await pool.ask(name, key=name.encode()) for name in ["a", "b", "c", "d"]]
    requests[1].hang_up()
    requests[2].hang_up()
    requests += [await pool.ask("again", key=key) for key in (b"a", b"b")]
    assert await pool.outcomes(requests) == ["a", "b", RequestAborted, "d", "a", "b"]
    assert await (await pool.ask("later", key=b"a")) == "later"
    assert pool.started == ["a", "b", "d", "later"]


@on_a_loop
async def test_a_failure_reaches_its_caller_and_frees_the_thread():
    pool = Pool()
    requests = [await pool.ask("", work=lambda: 1 / 0), await pool.ask("next")]
    assert await pool.outcomes(requests) == [ZeroDivisionError, "next"]
