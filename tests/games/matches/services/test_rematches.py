from functools import partial

import pytest

from binder.models.blocks import Block
from fmsf_site.core.errors import Refusal
from games.matches import queries
from games.matches.services import departures, tables
from games.matches.services.rematches import decline, rematch
from games.models import Departure, Match
from games.rules.fencing.starter_decks import STARTER_DECKS
from tests.support.endings import end
from tests.support.guests import browser_of
from tests.support.races import at_once
from tests.support.tables import Table


@pytest.fixture
def duel(players):
    return end(Table.seating(players[:2]).id, 0)


def test_the_first_click_offers_and_the_second_accepts_with_the_same_settings(api_as, players):
    table = {"clock": 120, "increment": 2, "rated": True, "private": True, "press_window": 2}
    old = Table.seating(players[:2], sudden_death=True, **table)
    end(old.id, 0)
    version, path = old.match.version, f"/api/v1/matches/{old.id}/rematch/"
    answers = [api_as(players[seat]).post(path).data for seat in (1, 1, 0, 1)]
    assert [(answer["seat"], answer["status"]) for answer in answers] == [
        (1, "open"),
        (1, "open"),
        (0, "playing"),
        (1, "playing"),
    ]
    new = old.match.rematches.get()
    assert {name: getattr(new, name) for name in table} == table
    assert (new.needs_winner, new.casual, old.match.version > version) == (True, False, True)


def test_against_a_bot_it_starts_at_once_with_the_same_level_and_decks(client, user):
    deck = list(STARTER_DECKS)[1]
    old = Table.seating([user], game="fencing", deck=deck, bots=1, level="medium")
    end(old.id, 1)
    client.force_login(user)
    assert client.get(f"/matches/{old.id}/rematch/").url == f"/matches/{old.id}/"
    url = client.post(f"/matches/{old.id}/rematch/").url
    new = old.match.rematches.get()
    assert (url, new.status) == (new.get_absolute_url(), "playing")
    seats = [list(m.seats.values("user", "bot", "deck", "kit")) for m in (old.match, new)]
    assert seats[0] == seats[1]


def test_after_sudden_death_it_is_the_whole_first_table_that_plays_again(players):
    first = Table.seating(players, sudden_death=True)
    end(first.id, 1, 2)
    with pytest.raises(Refusal, match="until the match is over"):
        rematch(match_id=first.id, user_id=players[0].pk)
    decider = end(first.match.sudden_death.pk, 0)
    asked = zip([first.id, decider, decider], players, strict=True)
    *_, new = [rematch(match_id=match_id, user_id=player.pk) for match_id, player in asked]
    assert (new.status, new.settles, new.seat_count) == ("playing", None, 3)
    assert Table(first.id).view(0)["rematch"] == Table(decider).view(0)["rematch"] == new.pk


def test_somebody_for_whom_a_bot_played_on_is_waited_for(players):
    old = Table.seating(players)
    old.match.seats.filter(number=2).update(bot="easy", departure=Departure.IDLE)
    end(old.id, 0)
    statuses = [rematch(match_id=old.id, user_id=player.pk).status for player in players]
    assert statuses == ["open", "open", "playing"]


def test_only_the_same_players_get_its_seats(duel, players):
    offer = rematch(match_id=duel, user_id=players[1].pk)
    assert not queries.open_tables(None)
    with pytest.raises(Refusal, match="kept for the same players"):
        tables.join(match_id=offer.pk, user_id=players[2].pk)
    with pytest.raises(Refusal, match="Only its players"):
        rematch(match_id=duel, user_id=players[2].pk)
    assert tables.join(match_id=offer.pk, user_id=players[0].pk) == 0


def test_an_offer_that_was_withdrawn_can_be_made_again(duel, api_as, players):
    offer = rematch(match_id=duel, user_id=players[0].pk)
    api_as(players[0]).post(f"/api/v1/matches/{offer.pk}/leave/")
    again = rematch(match_id=duel, user_id=players[1].pk)
    assert (again != offer, again.status) == (True, "open")


@pytest.mark.parametrize("kind", [{"occasion": "Cup: Final"}, {"guided": True}])
def test_a_tournament_match_or_a_lesson_has_none(duel, players, kind):
    Match.objects.update(**kind)
    with pytest.raises(Refusal, match="has no rematch"):
        rematch(match_id=duel, user_id=players[0].pk)


def test_a_block_or_a_deleted_account_rules_it_out_in_the_same_words(duel, players):
    Block.objects.create(blocker=players[1], blocked=players[0])
    with pytest.raises(Refusal, match="not available"):
        rematch(match_id=duel, user_id=players[0].pk)
    players[1].delete()
    with pytest.raises(Refusal, match="not available"):
        rematch(match_id=duel, user_id=players[0].pk)


def test_an_unknown_match_is_not_found(api):
    assert api.post("/api/v1/matches/nosuchid/rematch/").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_moment_give_one_match(duel, players):
    clicks = [partial(rematch, match_id=duel, user_id=player.pk) for player in players[:2]]
    tables = at_once(*clicks, *clicks)
    assert tables == [Match.objects.get(rematch_of=duel, status="playing")] * 4


def test_declining_closes_the_offer_and_another_can_be_made(api_as, client, players, duel):
    offer = rematch(match_id=duel, user_id=players[0].pk)
    path = f"/api/v1/matches/{duel}/decline/"
    answers = [api_as(players[each]).post(path).status_code for each in (2, 0, 1, 1)]
    assert answers == [403, 409, 204, 204]
    assert Table(duel).view(0)["rematch"] is None
    assert "No rematch this time" in client.get(offer.get_absolute_url()).text
    assert rematch(match_id=duel, user_id=players[1].pk) != offer


@pytest.mark.parametrize(("rated", "status"), [(False, "open"), (True, "closed")])
def test_at_a_larger_table_a_bot_sits_in_for_whoever_declines_if_it_may(players, rated, status):
    old = end(Table.seating(players, rated=rated).id, 0)
    offer = rematch(match_id=old, user_id=players[0].pk)
    decline(match_id=old, user_id=players[2].pk)
    offer.refresh_from_db()
    assert (offer.status, offer.seats.filter(number=2, bot="easy").exists()) == (status, not rated)
    decline(match_id=old, user_id=players[1].pk)
    offer.refresh_from_db()
    assert offer.status == "closed"


def test_the_old_table_says_that_a_rematch_is_on_offer_only_to_those_who_can_accept(players):
    first = end(Table.seating(players[:2]).id, 0)

    def told():
        pages = [browser_of(user).get(f"/matches/{first}/").text for user in players[:2]]
        return ["on offer" in page for page in pages]

    offer = rematch(match_id=first, user_id=players[0].pk)
    assert told() == [False, True]
    departures.leave(match_id=offer.pk, user_id=players[0].pk)
    assert told() == [False, False]
    assert "was withdrawn" in browser_of(players[1]).get(offer.get_absolute_url()).text
    for user in players[:2]:
        rematch(match_id=first, user_id=user.pk)
    assert told() == [False, False]
