"""The fast path stores just what the locked path would, or nothing."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection, transaction
from django.utils import timezone

from fmsf_site.userdata.deletion import delete_account
from games.live import remote_updates, threads
from games.live.room import Room
from games.live.storage.writer import writer
from games.matches import positions
from games.matches.presenters import view_of
from games.matches.services import fast_moves
from games.matches.services.moves import MOVED_ON, HeldReceipt
from games.models import Match, Move
from games.rules.fmsf.cards import cards_for
from games.signals import contest_finished
from tests.support.tables import Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def store():
    """Stores steps in one batch, and says which of them it stored."""

    async def together(steps):
        return await asyncio.gather(*map(writer.store, steps))

    with asyncio.Runner() as runner:
        yield lambda *steps: runner.run(together(steps))
        runner.run(writer.close())


@pytest.fixture
def one_thread(monkeypatch):
    """In place of those that take the locked path."""
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(threads, "_threads", thread)
        yield thread
        thread.submit(lambda: connection.close())


def any_step(position, rng=None):
    seat = position.awaited()[0]
    move = (rng or Random(0)).choice(view_of(position, seat.user_id)["moves"])
    return fast_moves.step_for_player(
        position, user_id=seat.user_id, seq=position.match.seq, data=move, arrived_at=timezone.now()
    )


def row_of(position):
    return {field.name: field.value_from_object(position.match) for field in Match._meta.fields}


def last_step(table, store):
    rng = Random(0)
    step = any_step(positions.load(table.id), rng)
    while step.after.is_playing and not step.needs_follow_up:
        assert store(step) == [True]
        step = any_step(step.after, rng)
    return step


@pytest.mark.parametrize(
    "options", [{}, {"clock": 300, "increment": 2}, {"game": "fencing"}], ids=str
)
def test_after_each_step_the_database_holds_the_position_that_was_shown(
    players, store, clock, options
):
    table, rng = Table.seating(players[:2], **options), Random(1)
    position = elsewhere = positions.load(table.id)
    while position.is_playing:
        clock.tick(0.75)
        step = any_step(position, rng)
        assert store(step) == [True]
        position, stored = step.after, positions.load(table.id)
        assert (row_of(position), position.state) == (row_of(stored), stored.state)
        assert view_of(position, players[0].pk) == view_of(stored, players[0].pk)
        if position.is_playing:
            elsewhere = remote_updates.apply_step(elsewhere, remote_updates.describe_step(step))
            assert (row_of(elsewhere), elsewhere.state) == (row_of(stored), stored.state)
    assert (table.match.status, table.match.due_at) == ("over", None)
    assert table.match.winners == list(position.engine.result(position.state).winners)


def test_a_match_that_has_changed_is_left_alone_and_costs_its_batch_nothing(players, store):
    moved, holding, untouched = tables = [Table.seating(players[:2]) for _ in range(3)]
    steps = [any_step(positions.load(table.id)) for table in tables]
    moved.send(steps[0].records[0])
    holding.match.held_moves.create(seat=0, interrupts=True, record={})

    assert store(*steps) == [False, False, True]
    assert [len(table.log) for table in (moved, holding, untouched)] == [1, 0, 1]


def test_a_batch_that_fails_stores_nothing_and_the_next_goes_through(players, store):
    spoilt, sound = tables = [Table.seating(players[:2]) for _ in range(2)]
    steps = [any_step(positions.load(table.id)) for table in tables]
    Move.objects.create(match_id=spoilt.id, seq=0, record={})

    assert store(*steps) == [False, False]
    assert (sound.match.seq, sound.log) == (0, [])
    assert store(steps[1]) == [True]


def test_a_locked_match_is_stored_once(players, store):
    table = Table.seating(players[:2])
    step, has_lock = any_step(positions.load(table.id)), threading.Event()

    def move_under_the_lock():
        with transaction.atomic():
            table.send(step.records[0])
            has_lock.set()
        connection.close()

    rival = threading.Thread(target=move_under_the_lock)
    rival.start()
    has_lock.wait()
    assert store(step) == [False]
    rival.join()
    assert table.log == step.records


def test_a_press_window_and_a_passed_deadline_are_left_to_the_locked_path(players, clock):
    position = positions.load(Table.seating(players[:2], press_window=2).id)
    assert any_step(position) is None
    clock.tick(3)
    assert any_step(position)
    clock.tick(3600)
    assert any_step(position) is None


def test_a_rated_match_ends_through_finish_and_only_once(players, store):
    table = Table.seating(players[:2])
    Match.objects.filter(pk=table.id).update(rated=True)
    step = last_step(table, store)
    assert step.needs_follow_up
    assert [fast_moves.store_ending(step), fast_moves.store_ending(step)] == [True, False]
    assert table.match.status == "over"


def test_a_listener_hears_of_a_rated_ending_inside_its_transaction(players, store):
    heard = []

    def listener(match, **_):
        heard.append((match.pk, connection.in_atomic_block))

    contest_finished.connect(listener)
    try:
        table = Table.seating(players[:2], rated=True)
        assert fast_moves.store_ending(last_step(table, store))
    finally:
        contest_finished.disconnect(listener)
    assert heard == [(table.id, True)]


def test_a_step_does_not_overtake_a_move_that_waits_for_the_locked_path(players, clock, one_thread):
    table = Table.seating(players[:2], press_window=2)
    position = positions.load(table.id)
    user_id = position.awaited()[0].user_id
    move = {"user_id": user_id, "seq": 0, "data": view_of(position, user_id)["moves"][0]}

    async def race():
        room, busy = Room(position), threading.Event()
        one_thread.submit(busy.wait, 30)
        in_the_window = asyncio.create_task(room.submit(**move))
        await asyncio.sleep(0.1)
        clock.tick(2.05)
        after_it = asyncio.create_task(room.submit(**move))
        await asyncio.sleep(0.3)
        busy.set()
        outcomes = await asyncio.gather(in_the_window, after_it, return_exceptions=True)
        room.close()
        await writer.close()
        return outcomes

    first, second = asyncio.run(race())
    assert (first, str(second)) == (HeldReceipt(0, move["data"]), MOVED_ON)


def test_a_step_is_stopped_by_the_deletion_of_somebody_who_had_left(players, store):
    table = Table.seating(players, setup={"seats": 3, "first": 0, "deck": cards_for(3)})
    table.given_up_by(0)
    step = any_step(positions.load(table.id))
    delete_account(user_id=players[0].pk, by=players[0].pk)
    assert store(step) == [False]
