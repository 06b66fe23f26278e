"""The match routes of the API, the pages, and the admin."""

import pytest

from games.models import Match
from games.rules.fmsf.cards import COPIES
from games.rules.records import replay
from tests.support.tables import Table


def test_a_match_is_opened_joined_played_and_its_record_replays(api, api_as, make_user, client):
    opened = api.post("/api/v1/matches/", {"game": "fmsf", "seats": 2, "press_window": 0})
    assert (opened.status_code, opened.data["seat"]) == (201, 0)
    path = f"/api/v1/matches/{opened.data['id']}/"
    assert [match["id"] for match in api.get("/api/v1/matches/").data["results"]] == [
        opened.data["id"]
    ]
    joined = api_as(make_user()).post(path + "join/")
    assert (joined.status_code, joined.data) == (200, {"seat": 1})
    late = api_as(make_user()).post(path + "join/")
    assert (late.status_code, late.data["error"]) == (409, "full")

    early = api.get(path + "record/")
    assert (early.status_code, early.data["error"]) == (403, "not-over")
    Table(opened.data["id"]).win_for(0)
    outcome = replay(client.get(path + "record/").json())
    assert (outcome["winners"], outcome["ended"]) == ([0], "points")


def test_the_defaults_are_two_seats_and_a_window_of_one_second(api):
    match = api.post("/api/v1/matches/", {}).data
    assert (match["game"], match["seats"], match["press_window"]) == ("fmsf", 2, 1)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"game": "chess"}, "one of: fmsf"),
        ({"seats": 1}, "2 to 8 seats"),
        ({"seats": 10**30}, "2 to 8 seats"),
        ({"seats": "many"}, "seats:"),
        ({"press_window": -1}, "0 to 10 seconds"),
        ({"press_window": "nan"}, "window"),
        ({"bots": 2}, "0 to 1 bots"),
        ([], "dictionary"),
    ],
)
def test_an_impossible_table_is_refused(api, table, complaint):
    answer = api.post("/api/v1/matches/", table)
    assert (answer.status_code, answer.data["error"]) == (400, "invalid")
    assert complaint in answer.data["detail"]
    assert not Match.objects.exists()


def test_bots_and_leaving(api):
    path = f"/api/v1/matches/{api.post('/api/v1/matches/', {}).data['id']}/"
    assert api.post(path + "bots/", {"level": "grandmaster"}).status_code == 400
    assert api.post(path + "bots/", {}).data == {"seats": [1]}
    assert api.post(path + "leave/").status_code == 204
    assert api.get(path).data["result"]["ending"] == "aborted"


@pytest.mark.parametrize("path", ["", "record/"])
def test_an_unknown_match_is_not_found(api, path):
    answer = api.get(f"/api/v1/matches/nosuchid/{path}")
    assert (answer.status_code, answer.data["error"]) == (404, "not-found")


def test_no_page_or_answer_shows_a_card_of_a_running_match_even_to_the_owner(admin_client, players):
    table = Table.seating(players)
    paths = [
        f"/matches/{table.id}/",
        f"/api/v1/matches/{table.id}/",
        f"/admin/games/match/{table.id}/change/",
        "/admin/games/match/",
        "/play/",
    ]
    for path in paths:
        page = admin_client.get(path)
        assert page.status_code == 200
        assert not [card for card in COPIES if card in page.text], path


def test_following_a_link_to_a_table_action_does_nothing(client, players):
    table = Table.seating(players[:2])
    client.force_login(players[0])
    assert client.get(f"/matches/{table.id}/leave/").url == f"/matches/{table.id}/"
    assert table.match.status == Match.Status.PLAYING


def test_one_tap_starts_a_match_against_a_bot_and_the_home_page_leads_back_to_it(client, user):
    client.force_login(user)
    table_url = client.post("/play/bot/").url
    assert Match.objects.get().status == Match.Status.PLAYING
    assert table_url in client.get("/").text


@pytest.mark.parametrize(("body", "kind"), [("null", "application/json"), ("{}", "text/plain")])
def test_joining_a_table_without_decks_ignores_its_body(api, api_as, make_user, body, kind):
    match = api.post("/api/v1/matches/", {}).data["id"]
    answer = api_as(make_user()).post(f"/api/v1/matches/{match}/join/", body, content_type=kind)
    assert answer.data == {"seat": 1}
