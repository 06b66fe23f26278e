from functools import partial

import pytest

from binder.models.blocks import Block
from games.lobby.quick_pairing import pair
from games.matches.services import tables
from games.models import Match
from games.rules.fencing.starter_decks import STARTER_DECKS
from tests.support.guests import browser_of
from tests.support.races import at_once

QUICK = "/api/v1/matches/quick/"


def test_two_who_ask_meet_and_asking_twice_changes_nothing(api_as, players):
    robin, marian = map(api_as, players[:2])
    answers = [api.post(QUICK).data for api in (robin, robin, marian, marian, robin)]
    assert {answer["id"] for answer in answers} == {Match.objects.get().pk}
    assert [answer["seat"] for answer in answers] == [0, 0, 1, 1, 0]
    assert [answer["status"] for answer in answers] == ["open"] * 2 + ["playing"] * 3


def test_only_quick_tables_of_the_same_game_are_joined(players):
    tables.open_table(user_id=players[0].pk)
    pair(user_id=players[1].pk, game="fencing")
    assert pair(user_id=players[2].pk).status == Match.Status.OPEN


def test_people_kept_apart_wait_and_the_next_comer_gets_whoever_was_first(players):
    Block.objects.create(blocker=players[0], blocked=players[1])
    first, second, third = (pair(user_id=player.pk) for player in players)
    assert second != first == third


def test_nobody_is_sent_to_an_absent_player_who_then_finds_them_on_coming_back(players, clock):
    deck = list(STARTER_DECKS)[1]
    old = pair(user_id=players[0].pk, game="fencing", deck=deck)
    clock.tick(60)
    new = pair(user_id=players[1].pk, game="fencing")
    assert new != old
    assert pair(user_id=players[1].pk, game="fencing") == new  # Which shows that they are there.
    assert pair(user_id=players[0].pk, game="fencing") == new
    assert [match.status for match in Match.objects.order_by("created_at")] == ["closed", "playing"]
    assert new.seats.get(user=players[0]).deck == deck


def test_a_bot_is_offered_after_ten_seconds_and_does_not_stand_in_for_a_later_opponent(
    client, user, clock
):
    client.force_login(user)
    url = client.post("/play/quick/").url
    Match.objects.update(created_at=clock.now)
    assert client.get(url).context["bot_offered_in"] == 10
    clock.tick(11)
    assert client.get(url).context["bot_offered_in"] == 0
    client.post(url + "bots/")
    assert Match.objects.get().status == Match.Status.PLAYING
    assert client.post("/play/quick/").url != url


@pytest.mark.parametrize("asked", [{"game": "chess"}, {"game": "fencing", "deck": "nonesuch"}])
def test_a_bad_request_leaves_the_queue_as_it_was(api, players, asked):
    pair(user_id=players[0].pk, game="fencing")
    assert api.post(QUICK, asked).status_code == 400
    assert Match.objects.get().seats.count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("people", [2, 6])
def test_all_who_tap_at_the_same_moment_meet_even_if_each_taps_twice(make_user, people):
    taps = [partial(pair, user_id=make_user().pk) for _ in range(people)]
    tables = at_once(*taps, *taps)
    assert tables[:people] == tables[people:]
    assert [match.status for match in Match.objects.all()] == ["playing"] * (people // 2)


def test_asking_again_with_another_deck_brings_that_one(players):
    first, second = list(STARTER_DECKS)[:2]
    table = pair(user_id=players[0].pk, game="fencing", deck=first)
    for deck in (second, ""):
        assert pair(user_id=players[0].pk, game="fencing", deck=deck) == table
    assert pair(user_id=players[1].pk, game="fencing") == table
    assert table.seats.get(user=players[0]).kit == STARTER_DECKS[second].kit()


class TestWhenThePageGoes:
    DECK = list(STARTER_DECKS)[1]

    @pytest.fixture
    def table(self, client, user):
        client.force_login(user)
        table = pair(user_id=user.pk, game="fencing", deck=self.DECK)
        assert client.post(f"/matches/{table.pk}/leave/", {"for_now": ""}).status_code == 204
        return table

    def come_back(self, client, table):
        return client.post("/play/quick/?game=fencing", {"table": table.pk}).url

    def test_nobody_is_paired_with_its_player_and_the_lobby_forgets_it(
        self, table, client, players
    ):
        assert table.pk not in client.get("/play/").text
        assert pair(user_id=players[0].pk, game="fencing").status == Match.Status.OPEN

    def test_a_reload_goes_on_at_the_same_table(self, table, client, players):
        assert "Looking for an opponent" in client.get(table.get_absolute_url()).text
        assert self.come_back(client, table) == table.get_absolute_url()
        assert pair(user_id=players[0].pk, game="fencing") == table

    def test_coming_back_finds_a_later_comer_with_the_same_deck(self, table, client, user, players):
        other = pair(user_id=players[0].pk, game="fencing")
        assert self.come_back(client, table) == other.get_absolute_url()
        assert other.seats.get(user=user).deck == self.DECK

    def test_a_match_that_has_begun_is_not_given_up(self, table, client, players):
        self.come_back(client, table)
        pair(user_id=players[0].pk, game="fencing")
        client.post(f"/matches/{table.pk}/leave/", {"for_now": ""})
        assert Match.objects.get().status == Match.Status.PLAYING

    def test_a_late_request_does_not_undo_the_leave_button(self, table, client):
        self.come_back(client, table)
        client.post(f"/matches/{table.pk}/leave/")
        self.come_back(client, table)
        assert Match.objects.get().status == Match.Status.CLOSED

    def test_nobody_else_can_reopen_or_close_it(self, table, client, players):
        stranger = browser_of(players[0])
        self.come_back(stranger, table)
        assert Match.objects.get().status == Match.Status.CLOSED
        self.come_back(client, table)
        stranger.post(f"/matches/{table.pk}/leave/", {"for_now": ""})
        assert Match.objects.get().status == Match.Status.OPEN
