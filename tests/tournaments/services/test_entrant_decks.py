"""Tournaments to which each entrant brings a deck."""

import re
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.matches.services.departures import leave
from games.rules.fencing.starter_decks import STARTER_DECKS
from tests.support.fencing_bouts import (
    LEVEL_AT_TIME,
    STARTERS,
    dealt,
    dealt_from,
    own_deck,
    spoil,
    stacked,
)
from tests.support.leaderboard_checks import standings_of
from tests.support.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services.advance import advance, start_now
from tournaments.services.ratings import rating_updates


@pytest.fixture
def deck(user):
    return own_deck(user)


@pytest.fixture
def cup(make_cup, client, user, deck):
    """Not yet begun. The user is the last of four to register, with a deck of their own."""
    cup = make_cup(3, started=False, game="fencing")
    client.force_login(user)
    client.post(cup.get_absolute_url() + "register/", {"deck": deck.pk})
    return cup


def cards_of(user):
    seat = user.seats.get(match__status="playing")
    return dealt(seat.match.setup, seat.number)


def play_a_round(cup, winner):
    for table in cup.tables.filter(ending=""):
        loser = table.match.seats.exclude(user=winner).first()
        Table(table.match_id).until_moved(1 - loser.number).given_up_by(loser.number)
    advance(tournament_id=cup.pk)


def test_a_deck_can_be_changed_until_the_start(cup, client, user, deck):
    register = cup.get_absolute_url() + "register/"
    assert f'value="{deck.pk}" selected' in client.get(cup.get_absolute_url()).text
    client.post(register, {"deck": STARTERS[1]})
    start_now(tournament_id=cup.pk)
    assert "has closed" in client.post(register, {"deck": deck.pk}, follow=True).text
    assert cards_of(user) == dealt_from(STARTER_DECKS[STARTERS[1]].counts)


def test_an_illegal_deck_is_refused_and_the_earlier_choice_stays(cup, client, user, deck):
    draft = own_deck(user, "Draft")
    spoil(draft)
    page = client.post(cup.get_absolute_url() + "register/", {"deck": draft.pk}, follow=True)
    assert "at least 3 weapons" in page.text
    assert user.entries.get().deck == deck.pk


def test_the_deck_of_the_start_is_played_in_every_round(cup, user, deck):
    start_now(tournament_id=cup.pk)
    spoil(deck)
    play_a_round(cup, user)
    assert cards_of(user) == dealt_from(deck.counts)


@pytest.mark.parametrize("mishap", [spoil, lambda deck: deck.delete()])
def test_a_deck_that_cannot_be_played_gives_way_to_a_starter(cup, client, user, deck, mishap):
    mishap(deck)
    assert "or you will get a starter deck" in client.get(cup.get_absolute_url()).text
    start_now(tournament_id=cup.pk)
    starter = STARTER_DECKS[STARTERS[0]]
    assert cards_of(user) == dealt_from(starter.counts)
    assert f"you have the starter deck {starter.name}" in client.get(cup.get_absolute_url()).text


def test_nobody_else_is_told_an_entrants_deck(cup, admin_client, deck):
    start_now(tournament_id=cup.pk)
    for path in (cup.get_absolute_url(), f"/admin/tournaments/tournament/{cup.pk}/change/"):
        page = admin_client.get(path)
        assert (page.status_code, deck.name in page.text) == (200, False)


def test_a_level_bout_goes_to_sudden_death(make_cup):
    cup = make_cup(2, game="fencing")
    table = Table(cup.tables.get().match_id).stack(stacked()).play(*LEVEL_AT_TIME)
    advance(tournament_id=cup.pk)
    assert cup.tables.get().ending == ""
    leave(match_id=table.view()["result"]["sudden_death"], user_id=table.user_at(0))
    advance(tournament_id=cup.pk)
    assert cup.entrants.get(place=1).user_id == table.user_at(1)


def test_each_game_has_its_own_leaderboard(cup, client, user):
    start_now(tournament_id=cup.pk)
    play_a_round(cup, user)
    play_a_round(cup, user)
    rating_updates.refresh(game="fencing")
    assert standings_of("fencing").first().user == user
    boards = [client.get(f"/leaderboard/{query}") for query in ("", "?game=fencing")]
    assert [len(board.context["standings"]) for board in boards] == [0, 4]


def test_a_game_without_characters_cannot_be_given_any(cup):
    cup.characters = "starter"
    with pytest.raises(ValidationError, match="Fencing is played without Characters"):
        cup.full_clean()


def test_checking_in_brings_the_deck_that_the_menu_shows(cup, client, user):
    soon = timezone.now() + timedelta(minutes=5)
    Tournament.objects.update(check_in_minutes=30, starts_at=soon)
    page = client.get(cup.get_absolute_url()).text
    [action] = re.findall(r'<button form="with-a-deck" formaction="(.*?)">Check in', page)
    assert '<form id="with-a-deck"' in page
    client.post(action, {"deck": STARTERS[1]})
    entrant = cup.entrants.get(user=user)
    assert (entrant.deck, bool(entrant.checked_in_at)) == (STARTERS[1], True)
