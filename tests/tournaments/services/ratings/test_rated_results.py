"""A rating has to be earned at the table, against several people."""

from functools import partial

import pytest

from games.matches.services import departures, rematches, tables
from games.models import ABORTED, Departure, Match
from tests.support.endings import end
from tests.support.guests import browser_of
from tests.support.leaderboard_checks import board, every_line, every_line_afresh
from tests.support.player_stats import check_stats
from tests.support.races import at_once
from tests.support.tables import Table
from tests.support.tournament_play import play_out

HOUR = 60 * 60
DAY = 24 * HOUR


def duel(winner, loser, **options):
    table = Table.seating([winner, loser], rated=True, **options)
    end(table.id, 0)
    return table


def call_off(quitter, other, rated=True):
    table = Table.seating([quitter, other], rated=rated)
    departures.leave(match_id=table.id, user_id=quitter.pk)
    return table


def open_rated(user, **options):
    return tables.open_table(user_id=user.pk, rated=True, **options)


class TestCallingOff:
    def test_resigning_at_once_earns_nobody_anything(self, players, client):
        ann, bob, *_ = players
        for _ in range(3):
            call_off(bob, ann)
        assert board() == {}
        assert client.get(f"/api/v1/players/{ann.pk}/matches/").json()["results"] == []

    def test_the_third_in_a_day_shuts_every_way_into_a_rated_table_for_an_hour(
        self, players, api_as, clock
    ):
        ann, bob, cat, _ = players
        played, opened_before, cats = duel(ann, cat), open_rated(ann), open_rated(cat)
        for _ in range(3):
            clock.tick(11 * HOUR)
            call_off(ann, bob)
        clock.tick(HOUR - 90)
        api, browser = api_as(ann), browser_of(ann)
        ways = [
            partial(api.post, "/api/v1/matches/", {"rated": True, "game": "fencing"}),
            partial(api.post, f"/api/v1/matches/{cats.pk}/join/"),
            partial(api.post, f"/api/v1/matches/{played.id}/rematch/"),
            partial(api_as(bob).post, f"/api/v1/matches/{opened_before.pk}/join/"),
        ]
        tables = Match.objects.count()
        assert {(it.status_code, it.data.get("error")) for it in (way() for way in ways)} == {
            (429, "must-wait")
        }
        form = {"seats": 2, "press_window": 1.0, "rated": "on"}
        for path in ["/play/", f"/matches/{cats.pk}/join/", f"/matches/{played.id}/rematch/"]:
            assert "has to wait 2 minutes" in browser.post(path, form, follow=True).text
        assert Match.objects.count() == tables
        assert api.post("/api/v1/matches/quick/").data["rated"] is False
        assert api.post("/api/v1/matches/").status_code == 201
        assert open_rated(bob)
        clock.tick(90)
        assert [way().status_code for way in ways] == [201, 200, 200, 200]

    def test_nobody_waits_for_unrated_ones_older_ones_or_those_that_nobody_caused(
        self, players, clock
    ):
        ann, bob, *_ = players
        call_off(ann, bob)
        clock.tick(DAY)
        call_off(ann, bob, rated=False)
        end(Table.seating([ann, bob], rated=True).id, ending=ABORTED)
        left = Table.seating(players[:3], rated=True)
        left.match.seats.filter(user=ann).update(bot="easy", departure=Departure.RESIGNATION)
        end(left.id, ending=ABORTED)
        for _ in range(2):
            call_off(ann, bob)
        assert open_rated(ann).rated


class TestTheSameTwoPlayers:
    @pytest.fixture
    def third(self, players, clock):
        """Ann's third win against Bob, a day after the second and two after the first."""
        for _ in range(3):
            clock.tick(DAY)
            table = duel(*players[:2])
        return table

    def test_three_results_are_rated_in_any_seven_days(self, players, clock, monkeypatch):
        rated = []
        for day in range(16):
            rated += [day] * duel(*players[:2]).match.rated
            assert every_line() == every_line_afresh(monkeypatch)
            clock.tick(DAY)
        assert rated == [0, 1, 2, 7, 8, 9, 14, 15]
        assert board() == {"Ann": (8, 8), "Bob": (0, 8)}

    def test_other_opponents_and_tournaments_still_count(self, third, players, paper_cup):
        ann, bob, cat, _ = players
        duel(bob, ann)
        duel(ann, cat)
        play_out(paper_cup([ann, bob]))
        assert board()["Ann"] == (5, 5)

    def test_the_other_game_is_no_way_round(self, third, players):
        ann, bob, cat, _ = players
        duel(ann, bob, game="fencing")
        duel(ann, cat, game="fencing")
        assert board(game="fencing") == {"Ann": (1, 1), "Cat": (0, 1)}

    def test_a_third_seat_is_no_way_round(self, third, players):
        end(Table.seating(players[:3], rated=True).id, 0)
        assert board() == {"Ann": (3, 3), "Bob": (0, 3)}

    def test_a_tie_with_its_sudden_death_is_one_and_a_called_off_match_none(self, players):
        call_off(*players[:2])
        for _ in range(4):
            tie = Table.seating(players[:2], rated=True, sudden_death=True)
            end(tie.id, 0, 1)
            end(tie.match.sudden_death.pk, 0)
        assert board()["Ann"] == (3, 3)

    @pytest.mark.django_db(transaction=True)
    def test_tables_that_fill_at_the_same_moment_are_no_way_round(self, players):
        ann, bob, *_ = players
        Table.seating([ann, bob], rated=True)
        Table.seating([ann, bob], rated=True)
        at_once(
            partial(tables.join, match_id=open_rated(ann).pk, user_id=bob.pk),
            partial(tables.join, match_id=open_rated(bob).pk, user_id=ann.pk),
        )
        assert sorted(Match.objects.values_list("status", "rated")) == [
            ("playing", rated) for rated in (False, True, True, True)
        ]

    def test_an_open_table_says_so_to_the_one_whom_it_concerns(self, third, players, api_as):
        ann, bob, cat, _ = players
        table = open_rated(ann)
        for user, is_told in [(bob, True), (cat, False)]:
            page = browser_of(user).get(table.get_absolute_url()).text
            assert ("will not be rated if you sit down" in page) == is_told
            assert api_as(user).get(f"/api/v1/matches/{table.pk}/").data["repeat"] == is_told
        tables.join(match_id=table.pk, user_id=bob.pk)
        view = Table(table.pk).view(0)
        assert (view["seq"], view["rated"], view["repeat"]) == (0, False, True)

    def test_a_rematch_says_so_and_is_rated_again_once_the_days_have_passed(
        self, third, players, clock
    ):
        ann, bob, *_ = players
        assert "A rematch will not be rated" in browser_of(bob).get(f"/matches/{third.id}/").text
        fourth = rematches.rematch(match_id=third.id, user_id=ann.pk)
        assert not fourth.rated
        assert "will not be rated" in browser_of(ann).get(fourth.get_absolute_url()).text
        rematches.rematch(match_id=third.id, user_id=bob.pk)
        end(fourth.pk, 0)
        clock.tick(5 * DAY)
        assert "not be rated" not in browser_of(bob).get(fourth.get_absolute_url()).text
        assert rematches.rematch(match_id=fourth.pk, user_id=ann.pk).rated

    def test_an_unrated_rematch_that_took_a_bot_never_becomes_rated(self, third, players):
        host = players[0].pk
        fourth = rematches.rematch(match_id=third.id, user_id=host)
        tables.add_bots(match_id=fourth.pk, user_id=host)
        end(fourth.pk, 0)
        assert not rematches.rematch(match_id=fourth.pk, user_id=host).rated


def test_a_rating_is_provisional_and_listed_last_until_it_has_five_opponents(
    players, make_user, client, clock
):
    ann, bob, *_ = players
    others = [make_user() for _ in range(5)]
    for other in others[:4]:
        duel(ann, other)
        duel(ann, other)
    for other in others:
        duel(other, bob)

    def top(**season):
        board()
        lines = client.get("/api/v1/leaderboards/fmsf/", season).json()["results"]
        assert lines[0]["rank"] < lines[1]["rank"]
        return [(line["name"], line["provisional"]) for line in lines[:2]]

    assert top() == top(season=clock.now.year) == [("Bob", False), ("Ann", True)]
    clock.tick(1)
    duel(ann, others[4])
    assert top() == [("Ann", False), ("Bob", False)]


def test_a_rated_match_at_a_private_table_is_on_both_profiles_for_everybody(players, client):
    ann, bob, cat, dan = players
    rated = duel(ann, bob, private=True)
    end(Table.seating([ann, bob], private=True).id, 0)
    for player in (ann, bob):
        assert client.get(f"/api/v1/players/{player.pk}/").json()["totals"]["fmsf"]["played"] == 1
        assert f"/matches/{rated.id}/replay/" in client.get(f"/players/{player.pk}/").text
        for viewer in (None, ann, cat):
            check_stats(player, viewer)
    end(Table.seating([cat, dan], rated=True, private=True).id, ending=ABORTED)
    assert client.get(f"/players/{dan.pk}/").status_code == 404
