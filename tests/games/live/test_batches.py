import asyncio

import pytest

from games.live.batches import CROWD, Batcher


class Doubler:
    def __init__(self, max_size):
        self.seen = []
        self.batches = Batcher(self.work, max_size=max_size)

    async def work(self, numbers):
        self.seen.append(numbers)
        await asyncio.sleep(0)
        return [2 * number for number in numbers]

    def answers(self, *numbers):
        async def ask():
            asked = [self.batches.submit(number) for number in numbers]
            return await asyncio.gather(*asked, return_exceptions=True)

        return asyncio.run(ask())


def test_items_go_together_in_order_and_each_gets_its_own_result():
    doubler = Doubler(max_size=2)
    assert doubler.answers(1, 2, 3, 4, 5) == [2, 4, 6, 8, 10]
    assert doubler.seen == [[1, 2], [3, 4], [5]]


def test_an_error_reaches_its_whole_batch_and_no_other():
    first, second, third = Doubler(max_size=2).answers(1, None, 3)
    assert isinstance(first, TypeError)
    assert (second, third) == (first, 6)


def test_an_item_never_joins_a_batch_that_has_begun():
    doubler = Doubler(max_size=10)

    async def ask():
        first = doubler.batches.submit(1)
        await asyncio.sleep(0)
        return await asyncio.gather(first, doubler.batches.submit(2), doubler.batches.submit(3))

    assert asyncio.run(ask()) == [2, 4, 6]
    assert doubler.seen == [[1], [2, 3]]


@pytest.mark.parametrize("leaver", [0, 1])
def test_somebody_who_stops_waiting_costs_the_others_nothing(leaver):
    async def ask():
        batches = Doubler(max_size=10).batches
        asked = [batches.submit(7), batches.submit(7)]
        asked.pop(leaver).cancel()
        await batches.finish()
        return asked[0].result()

    assert asyncio.run(ask()) == 14


@pytest.mark.parametrize(("count", "pauses"), [(CROWD - 1, []), (CROWD, [5]), (100, [])])
def test_only_a_crowded_batch_that_is_not_full_is_followed_by_a_pause(monkeypatch, count, pauses):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    async def echo(items):
        return items

    async def run():
        batcher = Batcher(echo, max_size=100, pause=5)
        await asyncio.gather(*map(batcher.submit, range(count)))
        await batcher.finish()

    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(run())
    assert slept == pauses
