"""Opening tables with their settings, and who is shown them or may sit at them."""

from functools import partial

import pytest

from binder.models.blocks import Block
from fmsf_site.accounts.models import User
from fmsf_site.core.errors import Refusal
from games.bots import BOTS
from games.matches.services import tables
from games.models import DEFAULT_PRESS_WINDOW, Departure, Match
from games.rules.registry import ENGINES
from tests.support.races import at_once
from tests.support.tables import Table

LISTS = "/play/lists/"


def listed(api, show="open"):
    return [match["id"] for match in api.get("/api/v1/matches/", {"show": show}).data["results"]]


def test_a_list_describes_a_table_as_opening_it_does(api, user):
    opened = api.post("/api/v1/matches/", {"seats": 3, "bots": 2}).data
    [shown] = api.get("/api/v1/matches/", {"show": "mine"}).data["results"]
    assert shown["players"] == [user.username, "Rusty", "Clank"]
    assert shown.items() <= opened.items()


class TestSettings:
    def test_by_default_a_table_is_public_and_unrated_with_no_clock(self, api):
        table = api.post("/api/v1/matches/", {}).data
        settings = [table[name] for name in ("clock", "increment", "private", "rated")]
        assert settings == [0, 0, False, False]

    @pytest.mark.parametrize(
        ("table", "complaint"),
        [
            ({"clock": 4}, "5 to 3600 seconds"),
            ({"clock": -60}, "5 to 3600 seconds"),
            ({"clock": 10**30}, "5 to 3600 seconds"),
            ({"clock": "long"}, "clock:"),
            ({"clock": 60, "increment": 61}, "0 to 60 seconds"),
            ({"increment": 2}, "needs a clock"),
            ({"rated": True, "bots": 1}, "no bots"),
            ({"private": "perhaps"}, "private:"),
        ],
    )
    def test_an_impossible_table_is_refused(self, api, table, complaint):
        answer = api.post("/api/v1/matches/", table)
        assert (answer.status_code, complaint in answer.data["detail"]) == (400, True)
        assert not Match.objects.exists()

    @pytest.mark.parametrize(
        ("asked", "opened"),
        [
            ({}, (0, 0, "none")),
            ({"clock": 120, "characters": "usual"}, (120, 3, "all")),
            ({"rated": "on", "characters": "usual"}, (300, 3, "starter")),
            ({"rated": "on", "clock": 600, "characters": "owned"}, (600, 3, "owned")),
        ],
    )
    def test_the_form_fills_in_what_was_left_open(self, client, user, asked, opened):
        client.force_login(user)
        client.post("/play/", {"seats": 2, "press_window": 1.0, **asked})
        assert Match.objects.values_list("clock", "increment", "characters").get() == opened

    def test_a_rated_table_takes_no_guest_and_no_bot_and_draws_lots(self, user, make_user):
        match, guest = tables.open_table(user_id=user.pk, rated=True), make_user(is_guest=True)
        with pytest.raises(Refusal, match="Sign up to play rated"):
            tables.open_table(user_id=guest.pk, rated=True)
        with pytest.raises(Refusal, match="Sign up to play rated"):
            tables.join(match_id=match.pk, user_id=guest.pk)
        with pytest.raises(Refusal, match="no bots"):
            tables.add_bots(match_id=match.pk, user_id=user.pk)
        tables.join(match_id=match.pk, user_id=make_user().pk)
        assert Match.objects.get().first_lead["by"] == "lots"


@pytest.mark.django_db
class TestVisitors:
    @pytest.mark.parametrize("game", ENGINES)
    def test_one_click_starts_a_game_against_a_bot_of_any_level(self, client, game):
        lobby = client.get(f"/play/?game={game}").text
        for level in BOTS[game]:
            assert (f'name="level" value="{level}"' in lobby) == (level != "random")
            url = client.post(f"/play/bot/?game={game}", {"level": level}).url
            match = Match.objects.get(pk=url.split("/")[-2])
            assert (match.game, match.status, match.seats.last().bot) == (game, "playing", level)
        assert User.objects.get().is_guest

    def test_one_opens_a_table_and_another_sits_down(self, client):
        url = client.post("/play/", {"seats": 2, "press_window": 1.0}).url
        client.logout()
        client.post(url + "join/")
        assert [seat.user.is_guest for seat in Match.objects.get().seats.all()] == [True, True]

    def test_following_links_makes_no_guest_and_no_table(self, client, user):
        table = tables.open_table(user_id=user.pk).get_absolute_url()
        for path in ["/play/", "/play/bot/", "/play/quick/", LISTS, table, table + "join/"]:
            assert client.get(path, follow=True).status_code == 200
        assert (User.objects.count(), Match.objects.get().seats.count()) == (1, 1)

    def test_a_rated_table_asks_them_to_sign_up(self, client, user):
        page = client.get(tables.open_table(user_id=user.pk, rated=True).get_absolute_url()).text
        assert ("Sign up to play" in page, "Take a seat" in page) == (True, False)

    def test_a_lesson_is_urged_on_them_until_they_have_finished_a_match(self, client, players):
        assert "/learn/?game=fmsf" in client.get("/play/").text
        Table.seating(players[:2]).win_for(0)
        client.force_login(players[1])
        urged = [f"/learn/?game={it}" in client.get(f"/play/?game={it}").text for it in ENGINES]
        assert urged == [False, True]

    @pytest.mark.parametrize(
        ("sent", "is_open"),
        [({}, False), ({"clock": 120}, True), ({"press_window": "x"}, True)],
    )
    def test_rare_settings_are_folded_unless_chosen_or_wrong(self, client, sent, is_open):
        usual = {"seats": 99, "clock": 0, "press_window": DEFAULT_PRESS_WINDOW}
        shown, folded = client.post("/play/", usual | sent).text.split('<details class="more"')
        assert folded.startswith(" open") == is_open
        assert ('name="seats"' in shown, 'name="press_window"' in shown) == (True, False)
        assert 'name="press_window"' in folded


class TestLists:
    def test_a_private_table_is_reached_only_by_its_link(self, client, api, players):
        match = tables.open_table(user_id=players[0].pk, private=True)
        assert (listed(api), match.pk in client.get("/play/").text) == ([], False)
        tables.join(match_id=match.pk, user_id=players[1].pk)
        assert (listed(api, "running"), match.pk in client.get("/play/").text) == ([], False)

    def test_the_api_lists_what_the_lobby_does(self, api, user, players):
        own = tables.open_table(user_id=user.pk, private=True)
        waiting, running = tables.open_table(user_id=players[0].pk), Table.seating(players)
        lists = [listed(api, show) for show in ("mine", "open", "running")]
        assert lists == [[own.pk], [waiting.pk], [running.id]]
        assert api.get("/api/v1/matches/?show=secrets").status_code == 400

    def test_the_page_drops_a_table_whose_host_has_gone(self, client, api, user, clock):
        match = tables.open_table(user_id=user.pk, clock=120, increment=3, rated=True)
        Match.objects.update(attended_at=clock.now)
        page = client.get("/play/")
        assert [text in page.text for text in (match.pk, "2 min + 3 s", "<b>Rated")] == [True] * 3
        clock.tick(21)
        news = client.get(LISTS, {"seen": page.context["stamp"]})
        assert ("Nobody is waiting" in news.text, listed(api)) == (True, [match.pk])

    def test_the_lists_are_sent_again_only_when_they_would_look_different(self, client, players):
        stamp = client.get("/play/").context["stamp"]

        def has_news():
            nonlocal stamp
            answer = client.get(LISTS, {"seen": stamp})
            if answer.status_code == 200:
                stamp = answer.context["stamp"]
            return answer.status_code != 204

        assert not has_news()
        table = Table(tables.open_table(user_id=players[0].pk, seats=3, press_window=0).pk)
        assert [has_news(), has_news()] == [True, False]
        for player in players[1:]:
            tables.join(match_id=table.id, user_id=player.pk)
            assert has_news()
        table.send(table.view(table.view()["awaited"][0])["moves"][0])
        assert not has_news()

    def test_a_seat_that_a_bot_is_keeping_warm_still_leads_back(self, client, players):
        table = Table.seating(players)
        table.match.seats.filter(number=0).update(bot="easy", departure=Departure.IDLE)
        client.force_login(players[0])
        assert [match.pk for match in client.get("/").context["my_matches"]] == [table.id]
        assert client.get(f"/matches/{table.id}/").context["my_seat"].number == 0

    @pytest.mark.parametrize("blocker", [0, 1])
    def test_people_kept_apart_neither_see_nor_join_each_other(
        self, client, api_as, players, blocker
    ):
        Block.objects.create(blocker=players[blocker], blocked=players[1 - blocker])
        match = tables.open_table(user_id=players[2].pk, seats=3)
        tables.join(match_id=match.pk, user_id=players[0].pk)
        client.force_login(players[1])
        api = api_as(players[1])
        assert (listed(api), match.pk in client.get("/play/").text) == ([], False)
        assert "not available" in client.get(match.get_absolute_url()).text
        refusal = api.post(f"/api/v1/matches/{match.pk}/join/").data
        assert (refusal["error"], "block" in refusal["detail"]) == ("unavailable", False)


class TestLimit:
    @pytest.fixture(autouse=True)
    def low(self, settings):
        settings.FMSF_TABLES_PER_USER = 2

    def test_it_holds_until_a_table_is_left(self, api, client, user, players):
        first = api.post("/api/v1/matches/", {}).data["id"]
        api.post("/api/v1/matches/", {"bots": 1})
        other = tables.open_table(user_id=players[0].pk)
        for route in ["", "quick/", f"{other.pk}/join/"]:
            answer = api.post(f"/api/v1/matches/{route}", {})
            assert (answer.status_code, answer.data["error"]) == (429, "too-many-tables")
        client.force_login(user)
        for path in ["/play/bot/", "/play/quick/"]:
            assert "Finish or leave one" in client.post(path, follow=True).text
        assert Match.objects.count() == 3
        api.post(f"/api/v1/matches/{first}/leave/")
        assert api.post("/api/v1/matches/", {}).status_code == 201

    @pytest.mark.django_db(transaction=True)
    def test_it_holds_in_a_race(self, user):
        at_once(*[partial(tables.open_table, user_id=user.pk)] * 6)
        assert Match.objects.count() == 2
