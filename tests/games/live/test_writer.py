"""The writer stores just what was decided, or nothing."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from fmsf_site.userdata.deletion import delete_account
from games.live import remote_updates, threads
from games.live.relay import relay
from games.live.room import Room
from games.live.writer import writer
from games.matches import positions, state_cache
from games.matches.decisions.commands import End, Leave, Play, Tick
from games.matches.decisions.decide import decide
from games.matches.decisions.moves import MOVED_ON
from games.matches.presenters import view_of
from games.models import Match, Move
from games.rules.fmsf.cards import cards_for
from games.signals import contests_finished
from tests.support.tables import Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def runner(monkeypatch):
    """An event loop, whose threads' connections are closed afterwards."""
    with ThreadPoolExecutor(1) as thread, asyncio.Runner() as runner:
        monkeypatch.setattr(threads, "_threads", thread)
        yield runner
        runner.run(writer.close())
        thread.submit(lambda: connection.close())


@pytest.fixture
def store(runner):
    """Stores changes in one batch, and says which of them it stored."""

    async def together(changes):
        return await asyncio.gather(*map(writer.commit, changes), return_exceptions=True)

    return lambda *changes: runner.run(together(changes))


def any_play(position, rng=None):
    seat = position.awaited()[0]
    move = (rng or Random(0)).choice(view_of(position, seat.user_id)["moves"])
    return Play(seat.user_id, position.match.seq, move, timezone.now())


def decided(position, command):
    return decide(position, command, timezone.now(), Random(0))


def any_change(table):
    position = positions.load(table.id)
    return decided(position, any_play(position))


def row_of(position):
    return {field.name: field.value_from_object(position.match) for field in Match._meta.fields}


@pytest.mark.parametrize(
    "options",
    [{}, {"clock": 300, "increment": 2}, {"press_window": 1, "rated": True}, {"game": "fencing"}],
    ids=str,
)
def test_after_each_change_the_database_holds_the_position_that_was_shown(
    players, store, clock, options
):
    table, rng = Table.seating(players[:2], **options), Random(1)
    position = elsewhere = positions.load(table.id)
    while position.is_playing:
        clock.tick(0.75)
        change = decided(position, Tick() if position.match.held else any_play(position, rng))
        assert store(change) == [True]
        state_cache._cache.pop(table.id, None)
        position, stored = change.after, positions.load(table.id)
        assert (row_of(position), position.state) == (row_of(stored), stored.state)
        assert view_of(position, players[0].pk) == view_of(stored, players[0].pk)
        relayed = json.loads(json.dumps(remote_updates.describe_change(change)))
        elsewhere = remote_updates.apply_change(elsewhere, relayed)
        if position.is_playing:
            assert (row_of(elsewhere), elsewhere.state) == (row_of(stored), stored.state)
            assert remote_updates.apply_change(elsewhere, relayed) is None
    assert elsewhere is None
    assert (table.match.status, table.match.due_at) == ("over", None)
    assert table.match.winners == list(position.engine.result(position.state).winners)


def test_a_match_that_has_changed_is_left_alone_and_costs_its_batch_nothing(players, store, clock):
    moved, untouched = Table.seating(players[:2]), Table.seating(players[:2])
    holding = Table.seating(players[:2], press_window=1)
    in_the_window = clock.now
    clock.tick(1)
    changes = [any_change(table) for table in (moved, holding, untouched)]
    moved.send(changes[0].moves[0].record)
    assert holding.send(changes[1].moves[0].record, arrived_at=in_the_window)

    assert store(*changes) == [False, False, True]
    assert [len(table.log) for table in (moved, holding, untouched)] == [1, 0, 1]


def test_of_two_changes_to_one_match_in_a_batch_the_first_counts(players, store):
    table = Table.seating(players[:2])
    assert store(any_change(table), any_change(table)) == [True, False]
    assert len(table.log) == 1


def test_a_bad_change_fails_alone(players, store):
    tables = [Table.seating(players[:2]) for _ in range(3)]
    changes = [any_change(table) for table in tables]
    Move.objects.create(match_id=tables[1].id, seq=0, record={})

    first, spoilt, last = store(*changes)
    assert (first, type(spoilt), last) == (True, IntegrityError, True)
    assert [table.match.seq for table in tables] == [1, 0, 1]


def test_an_ending_whose_listener_fails_is_not_stored_and_the_others_are(players, store):
    tables = [Table.seating(players[:2], rated=True) for _ in range(2)]

    def listener(matches, **_):
        assert connection.in_atomic_block
        if tables[0].id in [match.pk for match in matches]:
            raise LookupError

    contests_finished.connect(listener)
    try:
        changes = [decided(positions.load(table.id), End([0], "points")) for table in tables]
        spoilt, sound = store(*changes)
    finally:
        contests_finished.disconnect(listener)
    assert (type(spoilt), sound) == (LookupError, True)
    assert [table.match.status for table in tables] == ["playing", "over"]


def test_a_match_that_another_transaction_is_writing_is_stored_once(players, store):
    table = Table.seating(players[:2])
    change, has_written = any_change(table), threading.Event()

    def move_in_a_transaction():
        with transaction.atomic():
            table.send(change.moves[0].record)
            has_written.set()
        connection.close()

    rival = threading.Thread(target=move_in_a_transaction)
    rival.start()
    has_written.wait()
    assert store(change) == [False]
    rival.join()
    assert table.log == [change.moves[0].record]


def test_an_ending_that_waits_holds_up_no_move_and_no_change_of_seat(players, runner, monkeypatch):
    rated, left, moved = (Table.seating(players, rated=not n) for n in range(3))
    ending = decided(positions.load(rated.id), End([0], "points"))
    others = [decided(positions.load(left.id), Leave(players[0].pk)), any_change(moved)]

    async def race():
        monkeypatch.setattr(writer._endings, "_work", lambda _: stuck)
        stuck, waiting = asyncio.Future(), asyncio.create_task(writer.commit(ending))
        stored = [await writer.commit(change) for change in others]
        stuck.set_result([False])
        return [*stored, await waiting]

    assert runner.run(race()) == [True, True, False]


def test_a_window_stays_open_for_a_rival_press_in_another_process(players, clock, runner):
    table = Table.seating(players[:2], press_window=1)
    table.send(any_play(positions.load(table.id)).move)
    position = positions.load(table.id)

    async def seconds_left():
        room = Room(position)
        alone = room._seconds_until_due()
        room.presence.receive("another", {"users": [players[1].pk], "visitors": 0})
        room.close()
        return alone, room._seconds_until_due()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(relay, "send_to", lambda *_: None)
        assert runner.run(seconds_left()) == (1, 1.15)


def test_a_tie_ends_once_and_gets_one_sudden_death(players, store):
    table = Table.seating(players[:2], sudden_death=True)
    change = decided(positions.load(table.id), End([0, 1], "deck"))
    assert [*store(change), *store(change)] == [True, False]
    assert table.match.status == "over"
    assert [match.pk for match in Match.objects.exclude(settles=None)] == [
        change.after.sudden_death_id
    ]


def test_a_change_is_stopped_by_the_deletion_of_somebody_who_had_left(players, store):
    table = Table.seating(players, setup={"seats": 3, "first": 0, "deck": cards_for(3)})
    change = any_change(table.given_up_by(0))
    delete_account(user_id=players[0].pk, by=players[0].pk)
    assert store(change) == [False]


def test_a_late_move_does_not_overtake_one_that_waits_for_the_database(players, clock, runner):
    table = Table.seating(players[:2], press_window=2)
    position = positions.load(table.id)
    early = any_play(position)

    async def race():
        room, busy = Room(position), threading.Event()
        writer._thread.submit(busy.wait, 30)
        in_the_window = asyncio.create_task(room.run(early))
        await asyncio.sleep(0)
        clock.tick(2.05)
        after_it = asyncio.create_task(room.run(early._replace(arrived_at=clock.now)))
        await asyncio.sleep(0)
        busy.set()
        outcomes = await asyncio.gather(in_the_window, after_it, return_exceptions=True)
        room.close()
        return outcomes

    first, second = runner.run(race())
    assert (first.after.match.held[0]["move"], str(second)) == (early.move, MOVED_ON)


def test_a_room_that_is_behind_decides_again_on_a_fresh_read(players, runner):
    table = Table.seating(players[:2], setup={"seats": 2, "first": 0, "deck": cards_for(2)})
    behind = positions.load(table.id)
    answer = any_play(positions.load(table.until_moved(0).id))

    async def run():
        room = Room(behind)
        try:
            return await room.run(answer)
        finally:
            room.close()

    assert runner.run(run()).moves[0] == (1, answer.move, [])
    assert table.log[1] == answer.move
