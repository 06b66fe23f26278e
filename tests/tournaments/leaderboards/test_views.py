"""The leaderboards' pages and API."""

import re
from datetime import UTC, date, datetime

import pytest

from binder.models.cards import Character
from binder.models.collections import Collector, Copy
from tests.support.guests import browser_of, new_guest
from tests.support.leaderboard_checks import board, overturn
from tests.support.tournament_play import play_out
from tournaments.leaderboards import presenters, views
from tournaments.leaderboards.presenters import chart_of
from tournaments.models.leaderboards import HistoryPoint, Season
from tournaments.models.tournaments import Tournament

COLLECTORS = "/leaderboard/collectors/"


@pytest.fixture
def cups(paper_cup, players, clock):
    """Ann wins a cup of four in 2030, and Dan a cup of two in 2031."""
    clock.now = datetime(2030, 6, 1, tzinfo=UTC)
    first = play_out(paper_cup(players))
    clock.now = datetime(2031, 6, 1, tzinfo=UTC)
    second = play_out(paper_cup([players[3], players[2]]))
    board()
    return first, second


def names(page):
    return re.findall(r'<th scope="row"><a [^>]*>(.*?)</a>', page.text)


def listed(answer):
    return [line["name"] for line in answer.json()["results"]]


class TestRatings:
    @pytest.mark.parametrize(
        ("season", "expected"),
        [
            ("", ["Ann", "Bob", "Dan", "Cat"]),
            ("2030", ["Ann", "Bob", "Cat", "Dan"]),
            ("2031", ["Dan", "Cat"]),
        ],
    )
    def test_the_page_and_the_api_agree(self, cups, client, season, expected):
        assert names(client.get("/leaderboard/", {"season": season})) == expected
        assert listed(client.get("/api/v1/leaderboards/fmsf/", {"season": season})) == expected

    def test_seasons_that_have_begun_are_offered(self, cups, client):
        for slug, year in [("summer", 2031), ("later", 2032)]:
            Season.objects.create(
                name=slug, slug=slug, first_day=date(year, 6, 1), last_day=date(year, 9, 1)
            )
        assert listed(client.get("/api/v1/seasons/")) == ["summer", "2031", "2030"]
        assert (
            'href="?game=fencing&amp;season=2030"' in client.get("/leaderboard/?game=fencing").text
        )

    @pytest.mark.parametrize(
        "path",
        [
            "/leaderboard/?season=1066",
            "/leaderboard/?season=%00",
            "/tournaments/none/leaderboard/",
            "/api/v1/leaderboards/chess/",
            "/api/v1/leaderboards/fmsf/?season=never",
            "/api/v1/players/99999999999999999999999/ratings/",
        ],
    )
    def test_what_does_not_exist_is_not_found(self, db, client, path):
        assert client.get(path).status_code == 404

    def test_the_reader_is_led_to_their_own_line(self, cups, players, api_as, monkeypatch):
        monkeypatch.setattr(views, "PAGE_SIZE", 2)
        cat = browser_of(players[2])
        page = cat.get("/leaderboard/?game=fmsf").text
        assert "You are number <b>4</b>" in page
        assert 'href="?game=fmsf&amp;page=2#mine"' in page
        assert 'id="mine"' not in page
        assert 'id="mine"' in cat.get("/leaderboard/?page=2").text
        mine = api_as(players[2]).get("/api/v1/leaderboards/fmsf/").json()["mine"]
        assert (mine["rank"], mine["won"], mine["played"], mine["provisional"]) == (4, 0, 2, True)

    def test_an_events_board_has_only_its_matches_and_follows_a_correction(self, cups, client):
        path = f"/tournaments/{cups[1].slug}/leaderboard/"
        assert path in client.get("/leaderboard/").text
        assert names(client.get(path)) == ["Dan", "Cat"]
        overturn(cups[1])
        assert listed(client.get(f"/api/v1{path}")) == ["Cat", "Dan"]

    def test_an_events_board_follows_its_players_and_its_settings(self, cups, players, client):
        path = f"/api/v1/tournaments/{cups[1].slug}/leaderboard/"
        cat, dan = players[2:]
        assert [line.user for line in presenters.event_board(cups[1])] == [dan, cat]
        dan.username = "Danny"
        dan.save()
        assert listed(client.get(path)) == ["Danny", "Cat"]
        dan.is_active = False
        dan.save()
        assert [(x["rank"], x["name"]) for x in client.get(path).json()["results"]] == [(1, "Cat")]
        Tournament.objects.update(rated=False)
        assert listed(client.get(path)) == []

    def test_an_unrated_event_says_so(self, paper_cup, players, client):
        cup = play_out(paper_cup(players, rated=False))
        assert "is not rated" in client.get(f"/tournaments/{cup.slug}/leaderboard/").text

    def test_a_suspended_player_is_gone_at_once(self, cups, players, client):
        players[0].is_active = False
        players[0].save()
        for path in ("/", "/?season=2030"):
            assert "Ann" not in names(client.get(f"/leaderboard{path}"))
        assert "Ann" not in names(client.get(f"/tournaments/{cups[0].slug}/leaderboard/"))
        assert client.get(f"/api/v1/players/{players[0].pk}/ratings/").status_code == 404


class TestChart:
    def test_a_profile_draws_and_tells_the_history_that_the_api_gives(self, cups, players, client):
        [rated] = client.get(f"/api/v1/players/{players[3].pk}/ratings/").json()["results"]
        steps = [(step["played"], step["day"]) for step in rated["history"]]
        assert (rated["game"], steps) == ("fmsf", [(1, "2030-06-01"), (2, "2031-06-01")])
        page = client.get(f"/players/{players[3].pk}/").text
        words = f"from 1000 to {rated['rating']} over 2 matches, from June 1, 2030 to June 1, 2031."
        assert words in page
        assert len(re.search(r'<polyline points="(.*?)"', page)[1].split()) == 3

    def test_the_line_starts_at_1000_and_stays_inside_round_bounds(self):
        chart = chart_of([HistoryPoint(1, "2030-01-01", 950), HistoryPoint(4, "2030-01-02", 1120)])
        assert (chart.bottom, chart.top) == (950, 1150)
        assert chart.line == "0,750 250,1000 1000,150"
        assert chart_of([HistoryPoint(1, "2030-01-01", 1000)]).line == "0,1000 1000,1000"


class TestCollectors:
    def own(self, user, *slugs, **fields):
        for slug in slugs:
            card, _ = Character.objects.get_or_create(slug=slug, name=slug)
            Copy.objects.create(owner=user, character=card, **fields)

    def test_different_won_cards_come_first_and_then_copies(self, players, make_user, client):
        ann, bob, cat, dan = players
        self.own(ann, "a", "a", "a", "a")
        self.own(ann, "b", "c", "d", self_reported=True)
        self.own(bob, "a", "b")
        self.own(cat, "a", "b", "b")
        self.own(dan, "c", "d")
        self.own(make_user("Shy"), "a", "b", "c")
        for user in [*players, make_user("New"), make_user("Out", is_active=False)]:
            Collector.objects.create(user=user, on_board=True)
        lines = client.get("/api/v1/leaderboards/collectors/").json()["results"]
        assert [(x["rank"], x["name"], x["different"], x["copies"]) for x in lines] == [
            (1, "Cat", 2, 3),
            (2, "Bob", 2, 2),
            (2, "Dan", 2, 2),
            (4, "Ann", 1, 4),
            (5, "New", 0, 0),
        ]
        assert names(client.get(COLLECTORS)) == ["Cat", "Bob", "Dan", "Ann", "New"]

    def test_a_shared_rank_and_a_fans_own_line_carry_across_pages(self, players, monkeypatch):
        monkeypatch.setattr(views, "PAGE_SIZE", 2)
        for user, slugs in zip(players, ["ab", "a", "a", ""], strict=True):
            self.own(user, *slugs)
            Collector.objects.create(user=user, on_board=True)
        cat = browser_of(players[2])
        first, second = (cat.get(COLLECTORS, {"page": number}).context for number in (1, 2))
        lines = [*first["standings"], *second["standings"]]
        assert [line.rank for line in lines] == [1, 2, 2, 4]
        assert (first["mine"], first["my_page"]) == (lines[2], 2)
        assert list(presenters.collectors_board()) == lines

    def test_a_fan_joins_and_leaves_by_the_board_or_the_binder(self, players):
        ann = browser_of(players[0])
        assert names(ann.get(COLLECTORS + "join/", follow=True)) == []
        assert "Join the board" in ann.get("/binder/sharing/").text
        assert names(ann.post(COLLECTORS + "join/", {"on": ""}, follow=True)) == ["Ann"]
        assert "Leave the board" in ann.get("/binder/sharing/").text
        assert names(ann.post(COLLECTORS + "join/", follow=True)) == []

    def test_or_by_the_api(self, api):
        me = "/api/v1/leaderboards/collectors/me/"
        for ask, on_board in [(api.get, False), (api.put, True), (api.delete, False)]:
            ask(me)
            assert api.get(me).json() == {"on_board": on_board}

    def test_a_guest_is_asked_to_sign_up(self, db, api_as):
        guest, browser = new_guest()
        page = browser.post(COLLECTORS + "join/", {"on": ""}, follow=True)
        assert (names(page), "Sign up to join" in page.text) == ([], True)
        assert api_as(guest).put("/api/v1/leaderboards/collectors/me/").status_code == 403
