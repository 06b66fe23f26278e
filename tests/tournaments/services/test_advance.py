from functools import partial

import pytest

from fmsf_site.core.errors import Refusal
from games.live.relay import relay
from games.matches.queries import deciding_match
from games.matches.services import departures, ticks
from games.matches.services.departures import leave
from games.models import Match
from tests.support import stacked_decks
from tests.support.races import at_once
from tests.support.tables import Table, arrive
from tournaments.models.leaderboards import Standing
from tournaments.services.advance import advance, award_table
from tournaments.services.ratings import rating_updates
from tournaments.services.registration import register, withdraw
from tournaments.tasks import advance_tournament


def open_pairs(cup):
    tables = cup.tables.filter(ending="")
    return [[side.entrant.seed for side in table.sides.all()] for table in tables]


def win(cup, seed):
    side = cup.entrants.get(seed=seed).sides.get(table__ending="")
    Table(deciding_match(side.table.match).pk).win_for(side.seat)
    advance(tournament_id=cup.pk)


def board():
    rating_updates.refresh(game="fmsf")
    return [(row.user.username, row.won, row.played) for row in Standing.objects.all()]


def test_nothing_happens_before_the_start_time(make_cup, clock):
    cup = make_cup(2, started=False)
    clock.tick(59)
    advance(tournament_id=cup.pk)
    assert not cup.tables.exists()


@pytest.mark.slow
def test_each_match_opens_as_soon_as_both_its_players_are_known(make_cup):
    cup = make_cup(6)
    assert open_pairs(cup) == [[4, 5], [3, 6]]
    win(cup, 5)
    assert open_pairs(cup) == [[3, 6], [1, 5]]
    for seed in (5, 3, 2, 5):
        win(cup, seed)
    cup.refresh_from_db()
    assert cup.status == "finished"
    assert [entrant.place for entrant in cup.entrants.all()] == [3, 2, 3, 5, 1, 5]
    assert board()[0] == ("fan5", 3, 3)


def test_tournament_tables_draw_lots_for_the_lead(make_cup):
    assert make_cup(2).tables.get().match.first_lead["by"] == "lots"


def test_a_drawn_match_waits_for_its_sudden_death(make_cup):
    cup = make_cup(2)
    setup, moves = stacked_decks.tied_game()
    Table(cup.tables.get().match_id).stack(setup).play(*moves)
    advance(tournament_id=cup.pk)
    assert open_pairs(cup) == [[1, 2]]
    win(cup, 2)
    first, second = cup.tables.get().sides.all()
    assert (first.score == second.score, first.won, second.won) == (True, False, True)


def test_registration_closes_at_the_start(make_cup, make_user):
    cup = make_cup(2)
    with pytest.raises(Refusal, match="has closed"):
        register(tournament_id=cup.pk, user_id=make_user().pk)
    with pytest.raises(Refusal, match="has closed"):
        withdraw(tournament_id=cup.pk, user_id=cup.entrants.first().user_id)


@pytest.mark.parametrize("entrants", [0, 1])
def test_fewer_than_two_players_call_it_off(make_cup, entrants):
    assert make_cup(entrants).status == "called-off"


def test_seeds_go_by_rating_and_then_by_who_registered_first(make_cup, make_user):
    loser, winner, first, second = users = [make_user() for _ in range(4)]
    win(make_cup([loser, winner]), 2)
    board()
    assert [e.user for e in make_cup(users).entrants.all()] == [winner, first, second, loser]


@pytest.mark.django_db(transaction=True)
def test_a_scheduler_that_fires_many_times_opens_each_match_once(make_cup, clock):
    cup = make_cup(4, started=False)
    clock.tick(60)
    assert at_once(*[partial(advance, tournament_id=cup.pk)] * 5) == [None] * 5
    assert Match.objects.count() == 2


class TestLeaderboard:
    def test_an_unrated_tournament_does_not_count(self, make_cup):
        win(make_cup(2, rated=False), 1)
        assert board() == []

    def test_a_no_show_is_a_forfeit_and_does_not_count(self, make_cup):
        cup = make_cup(2)
        award_table(side=cup.tables.get().sides.last())
        assert (cup.tables.get().ending, cup.entrants.get(place=1).seed) == ("forfeit", 2)
        assert board() == []

    def test_walking_away_from_a_match_is_an_ordinary_loss(self, make_cup):
        cup = make_cup(2)
        setup, moves = stacked_decks.tied_game()
        Table(cup.tables.get().match_id).stack(setup).play(*moves)
        award_table(side=cup.tables.get().sides.last())  # In its sudden death.
        assert board() == [("fan2", 1, 1), ("fan1", 0, 1)]

    def test_so_is_giving_up(self, make_cup):
        cup = make_cup(2)
        Table(cup.tables.get().match_id).given_up_by(0)
        advance(tournament_id=cup.pk)
        assert board() == [("fan2", 1, 1), ("fan1", 0, 1)]

    def test_giving_up_before_a_move_of_ones_own_is_a_forfeit(self, make_cup):
        cup = make_cup(2)
        table = Table(cup.tables.get().match_id)
        table.stack({**table.match.setup, "first": 1}).until_moved(1)
        leave(match_id=table.id, user_id=table.user_at(0))
        advance(tournament_id=cup.pk)
        assert (cup.tables.get().ending, cup.entrants.get(place=1).seed) == ("forfeit", 2)
        assert board() == []

    def test_a_win_outlives_the_losers_account(self, make_cup):
        cup = make_cup(2)
        win(cup, 1)
        cup.entrants.last().user.delete()
        assert board() == [("fan1", 1, 1)]


def test_an_organizer_cannot_overrule_a_match_that_has_just_ended(make_cup):
    table = make_cup(2).tables.get()
    Table(table.match_id).win_for(0)
    with pytest.raises(Refusal, match="already been decided"):
        award_table(side=table.sides.last())


@pytest.mark.django_db(transaction=True)
def test_a_match_ends_cleanly_while_redis_is_down(make_cup, monkeypatch):
    def fail(*_):
        raise ConnectionError

    table = Table(make_cup(2).tables.get().match_id)
    monkeypatch.setattr(advance_tournament, "delay", fail)
    monkeypatch.setattr(relay, "announce", fail)
    assert table.win_for(0).match.winners == [0]


def test_a_player_who_never_comes_has_ten_minutes_and_then_forfeits(make_cup, clock):
    cup = make_cup(2)
    table = cup.tables.get()
    with pytest.raises(Refusal, match="has to be played"):
        departures.abort(match_id=table.match_id, user_id=cup.entrants.first().user_id)
    arrive(match_id=table.match_id, user_id=cup.entrants.first().user_id)
    for seconds, ending in [(599, ""), (2, "forfeit")]:
        clock.tick(seconds)
        ticks.advance(match_id=table.match_id)
        advance(tournament_id=cup.pk)
        assert cup.tables.get().ending == ending


@pytest.mark.parametrize(
    ("fields", "pool"),
    [
        ({}, "none"),
        ({"characters": "usual"}, "starter"),
        ({"characters": "usual", "rated": False}, "all"),
        ({"characters": "owned"}, "owned"),
    ],
)
def test_a_tournaments_matches_play_with_its_characters(make_cup, client, fields, pool):
    cup = make_cup(2, **fields)
    cup.rated = not cup.rated
    assert cup.character_pool == pool
    match = cup.tables.get().match
    assert match.setup.get("characters", {"pool": "none"})["pool"] == match.characters == pool
    assert ("Characters:" in client.get(cup.get_absolute_url()).text) == (pool != "none")
