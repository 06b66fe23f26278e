"""A bot takes time to think, so the table may change meanwhile."""

import pytest

from games.bots import BOTS
from games.matches import positions
from games.matches.bot_pool import BotPool, choose_move
from games.matches.decisions.commands import BotMove, Tick
from games.matches.services import departures
from games.matches.services.changes import run_command
from games.matches.services.ticks import advance, bot_turns_due
from games.models import Match
from tests.support import stacked_decks
from tests.support.tables import Table

HANDS = ["high/side wild press-low press-high grapple", "low/high side/low low/low wild grapple"]
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}
PRESS = {"seat": 0, "do": "press", "card": "press-low", "target": 1}


@pytest.fixture
def table(user, clock):
    table = Table.seating([user], stacked_decks.setup(*HANDS), bots=1).play(STRIKE)
    clock.tick(2)
    return table


@pytest.fixture
def answers(table, clock):
    turns = bot_turns_due(positions.load(table.id), clock.now)
    return [(turn, choose_move(turn)) for turn in turns]


def play_bot_moves(*, match_id, answers):
    run_command(match_id, Tick([BotMove(turn.seat, turn.seq, move) for turn, move in answers]))


def test_an_answer_that_two_processes_give_is_played_once(table, answers):
    for _ in range(2):
        play_bot_moves(match_id=table.id, answers=answers)
    assert table.log == [STRIKE, answers[0][1]]


def test_an_answer_is_dropped_if_a_press_came_first(table, answers, clock):
    table.play(PRESS)
    clock.tick(2)
    play_bot_moves(match_id=table.id, answers=answers)
    assert table.log == [STRIKE, PRESS]


def test_an_answer_is_dropped_if_the_match_has_ended(table, answers, user):
    departures.leave(match_id=table.id, user_id=user.pk)
    play_bot_moves(match_id=table.id, answers=answers)
    assert table.log == [STRIKE]


def test_a_bot_that_fails_is_replaced_for_that_move(table, monkeypatch, caplog):
    monkeypatch.setitem(BOTS["fmsf"], "hard", lambda view, rng: view["no such field"])
    Match.objects.get().seats.filter(number=1).update(bot="hard")
    advance(match_id=table.id)
    assert table.log[1]["do"] == "block"
    assert "The hard bot failed" in caplog.text


def test_a_pool_process_that_has_died_is_replaced(table, answers):
    turn, pool = answers[0][0]._replace(level="hard"), BotPool()
    pool.uses_processes = True
    assert pool.ask(turn).result() in turn.view["moves"]
    broken = pool._pool
    for process in list(broken._processes.values()):
        process.kill()
    broken._executor_manager_thread.join()
    assert pool.ask(turn).result() in turn.view["moves"]
    pool.close()
