"""Telling a player of their table, on any page."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.tournament_play import favourite_wins, open_tables, players_at
from tournaments.services import reports
from tournaments.services.transaction import edit_tournament
from tournaments.systems import changes

NOTICE = "/my-table/notice/"


@pytest.fixture
def robin(client, make_user):
    client.force_login(robin := make_user("Robin"))
    return robin


def told(client, path="/rules/"):
    page = client.get(path)
    return [call.words for call in page.context["calls"]] if 'id="calls"' in page.text else None


def test_an_online_table_is_one_tap_away_except_from_itself(client, robin, make_cup, make_user):
    cup = make_cup([robin, make_user(), make_user(), make_user("<i>Tuck</i>")])
    mine, other = (table.match.get_absolute_url() for table in open_tables(cup))
    page = client.get(other).text
    assert "You play &lt;i&gt;Tuck&lt;/i&gt; online." in page
    assert f'href="{mine}">Go to your table' in page
    assert told(client, mine) == told(client, cup.get_absolute_url()) == []
    assert f'href="{mine}">Go to your table' in client.get(cup.get_absolute_url()).text


def test_a_paper_table_has_its_number_and_then_its_report(client, robin, make_cup, make_user):
    cup = make_cup([make_user(), robin, marian := make_user("Marian"), make_user()], online=False)
    assert told(client) == ["You play Marian at table 2."]
    table = open_tables(cup)[1]
    winner = players_at(table)[1].pk
    reports.report(tournament_id=cup.pk, table_id=table.pk, user_id=marian.pk, winners=[winner])
    assert told(client) == ["Is the result of your game with Marian right?"]
    assert "That is right" in client.get(cup.get_absolute_url()).text
    client.force_login(marian)
    assert told(client) == ["You play Robin at table 2."]


def test_check_in_is_called_from_when_it_opens_until_it_is_done(client, robin, make_cup, clock):
    cup = make_cup([robin], started=False, check_in_minutes=1)
    clock.tick(-1)
    assert told(client) == []
    showing = {"showing": client.get(NOTICE).context["stamp"]}
    assert client.get(NOTICE, showing).status_code == 204
    clock.tick(1)
    assert "Check-in is open." in client.get(NOTICE, showing).text
    cup.entrants.update(checked_in_at=clock.now)
    assert told(client) == []


@pytest.mark.parametrize(("system", "seat"), [("single", 0), ("swiss", 2)])
def test_a_bye_lasts_until_the_next_table(client, robin, make_cup, make_user, system, seat):
    users = [make_user(), make_user()]
    users.insert(seat, robin)
    cup = make_cup(users, system=system, online=False)
    assert told(client) == ["You have a bye, so you sit this round out."]
    favourite_wins(open_tables(cup)[0])
    assert told(client) == ["You play fan1 at table 1."]


def test_one_who_has_dropped_is_told_of_no_bye(client, robin, make_paper_cup):
    cup = make_paper_cup(4, users=[robin])
    with edit_tournament(cup.pk) as editor:
        editor.record = changes.drop(editor.record, cup.entrants.get(user=robin).pk)
    assert told(client) == []
    assert "You have been dropped" in client.get(cup.get_absolute_url()).text


def test_the_asking_stops_with_the_tournament(client, robin, make_paper_cup):
    cup = make_paper_cup(1, users=[robin])
    assert 'data-seconds="3"' in client.get(NOTICE).text
    favourite_wins(open_tables(cup)[0])
    assert 'data-seconds="0"' in client.get(NOTICE).text
    assert told(client) is None
    assert "You finished in place 1 of 2" in client.get(cup.get_absolute_url()).text


def test_nobody_asks_often_for_a_call_that_cannot_come(client, robin, make_cup, make_user):
    def seconds(path, **query):
        found = re.search(
            r'seconds="(\d+)" data-seconds-in-play="(\d+)"', client.get(path, query).text
        )
        return int(found[1]), int(found[2])

    cup = make_cup([robin, make_user()])
    match = open_tables(cup)[0].match
    assert seconds(cup.get_absolute_url()) == (0, 0)
    assert seconds(match.get_absolute_url()) == seconds(NOTICE, match=match.pk) == (3, 120)
    make_cup([robin, make_user("Marian")])
    assert seconds(cup.get_absolute_url()) == seconds(match.get_absolute_url()) == (3, 3)
    assert told(client, match.get_absolute_url()) == ["You play Marian online."]


def test_it_costs_a_visitor_nothing_and_is_kept_off_the_stored_page(client, robin, make_paper_cup):
    make_paper_cup(1, users=[robin])
    assert told(client, "/offline/") is None
    client.logout()
    with CaptureQueriesContext(connection) as queries:
        assert "calls.js" not in client.get("/rules/").text
    assert not [query for query in queries if "tournaments_" in query["sql"]]


def test_the_api_gives_the_callers_table(api, user, make_cup, make_user):
    assert api.get("/api/v1/my-tables/").json()["results"] == []
    cup = make_cup([user, make_user("Marian")])
    (call,) = api.get("/api/v1/my-tables/").json()["results"]
    assert (call["tournament"], call["kind"]) == (cup.slug, "online")
    assert call["table"]["match"] == open_tables(cup)[0].match_id
    assert [opponent["name"] for opponent in call["table"]["opponents"]] == ["Marian"]


def test_nobody_is_called_to_the_table_whose_result_they_are_reporting(make_cup, client):
    cup = make_cup(2, online=False)
    [table] = open_tables(cup)
    client.force_login(players_at(table)[0].user)
    assert 'class="call"' in client.get(reverse("tournaments:list")).text
    page = client.get(reverse("tournaments:report", args=[cup.slug, table.pk])).text
    assert "Who won?" in page
    assert 'class="call"' not in page
