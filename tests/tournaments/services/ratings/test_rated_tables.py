"""Rated tables outside tournaments count for the same leaderboards."""

import pytest

from games.models import ABORTED, Departure
from tests.support.endings import end
from tests.support.leaderboard_checks import rated_results, standings_of
from tests.support.tables import Table
from tournaments.services.advance import advance
from tournaments.services.ratings import rating_updates


@pytest.fixture
def players(make_user):
    return [make_user(name) for name in ("Ann", "Bob", "Cat")]


def board(game="fmsf"):
    rating_updates.refresh(game=game)
    return {str(line.user): (line.won, line.played) for line in standings_of(game)}


def test_a_result_reaches_the_leaderboard_of_its_own_game(players):
    end(Table.seating(players[:2], rated=True, game="fencing").id, 1)
    assert (board("fencing"), board()) == ({"Bob": (1, 1), "Ann": (0, 1)}, {})


def test_unrated_aborted_and_unfinished_matches_do_not_count(players):
    end(Table.seating(players).id, 0)
    end(Table.seating(players, rated=True).id, ending=ABORTED)
    Table.seating(players, rated=True)
    assert board() == {}


def test_a_tie_and_its_sudden_deaths_are_one_result(players):
    table = Table.seating(players, rated=True, sudden_death=True)
    end(table.id, 1, 2)
    end(table.match.sudden_death.pk, 0, 1)
    assert board() == {}
    end(table.match.sudden_death.sudden_death.pk, 1)
    assert board() == {"Cat": (1, 1), "Ann": (0, 1), "Bob": (0, 1)}


def test_nobody_wins_by_the_play_of_the_bot_that_took_their_seat(players):
    table = Table.seating(players, rated=True)
    table.match.seats.filter(number=0).update(bot="easy", departure=Departure.RESIGNATION)
    end(table.id, 0, 1)
    assert board() == {"Bob": (1, 1), "Ann": (0, 1), "Cat": (0, 1)}


def test_a_win_outlives_the_losers_account(players):
    end(Table.seating(players[:2], rated=True).id, 0)
    players[1].delete()
    assert board() == {"Ann": (1, 1)}


def test_tables_and_tournaments_count_once_each_in_order_of_finishing(players, make_cup, clock):
    ann, bob, cat = players
    last, first = (Table.seating([player, ann], rated=True) for player in (bob, cat))
    end(first.id, 0)
    cup = make_cup([ann, bob])
    end(cup.tables.get().match_id, 0)
    advance(tournament_id=cup.pk)
    clock.tick(1)
    end(last.id, 0)
    assert [result.winners for result in rated_results("fmsf")] == [(cat.pk,), (ann.pk,), (bob.pk,)]
