"""Fencing switched off: hidden, and closed to anything new, with nothing lost."""

import re

import pytest

from games.fencing.models import Deck
from games.lessons.services import start_lesson
from games.matches.services import tables
from games.models import Match
from tests.support.fencing_bouts import own_deck
from tests.support.tables import Table

pytestmark = pytest.mark.django_db

OFF = "Fencing is switched off on this site."


@pytest.fixture
def fencer(client, players):
    client.force_login(players[0])
    return players[0]


def bout(players):
    return Table.seating(players[:2], game="fencing")


def test_no_page_leads_to_it(client, fencer, players, set_site):
    bout(players).given_up_by(1)
    bout(players[1:])
    tables.open_table(user_id=players[2].pk, game="fencing")
    pages = ["/play/", "/play/lists/", "/rules/", "/learn/", "/leaderboard/"]
    pages += [f"/players/{fencer.pk}/"]

    def with_fencing():
        return [page for page in pages if re.search("(?i)fenc", client.get(page).text)]

    assert with_fencing() == pages
    set_site(has_fencing=False)
    assert with_fencing() == []
    assert "fenc" not in client.get("/").text.lower()


def test_the_admins_first_page_leaves_it_out(admin_client, set_site):
    assert 'href="/admin/fencing/owncard/"' in admin_client.get("/admin/").text
    set_site(has_fencing=False)
    assert 'href="/admin/fencing/' not in admin_client.get("/admin/").text


def test_its_pages_say_why_they_are_gone(client, fencer, set_site):
    deck = own_deck(fencer)
    set_site(has_fencing=False)
    tabs = ["/play/", "/play/bot/", "/play/quick/", "/rules/", "/learn/", "/leaderboard/"]
    pages = ["/fencing/cards/", "/fencing/decks/", f"/fencing/decks/{deck.pk}/build/"]
    for page in [*(f"{tab}?game=fencing" for tab in tabs), *pages]:
        answer = client.get(page)
        assert (answer.status_code, OFF in answer.text) == (404, True), page
    for page in ["/play/", "/play/bot/", "/play/quick/", "/learn/", "/fencing/decks/new/"]:
        assert OFF in client.post(page, {"game": "fencing"}).text, page
    assert (Match.objects.count(), Deck.objects.count()) == (0, 1)


@pytest.mark.both_databases
def test_nothing_new_starts_in_it(api_as, players, set_site):
    over, api = bout(players).given_up_by(1), api_as(players[0])
    own, others = (tables.open_table(user_id=it.pk, game="fencing") for it in players[:2])
    api.post("/api/v1/matches/quick/", {"game": "fencing"})
    before = list(Match.objects.values_list("pk", "revision"))
    set_site(has_fencing=False)
    for route, body in {
        "matches/": {"game": "fencing"},
        "matches/quick/": {"game": "fencing"},
        "lessons/": {"game": "fencing"},
        f"matches/{others.pk}/join/": {},
        f"matches/{own.pk}/bots/": {},
        f"matches/{over.id}/rematch/": {},
        "fencing/decks/": {"copy_of": "classicist"},
    }.items():
        answer = api.post(f"/api/v1/{route}", body)
        assert (answer.status_code, answer.data) == (409, {"error": "game-off", "detail": OFF})
    assert list(Match.objects.values_list("pk", "revision")) == before
    assert api.get("/api/v1/matches/").data["results"] == []
    assert api.post(f"/api/v1/matches/{own.pk}/leave/").status_code < 300
    assert api.post("/api/v1/matches/", {"game": "fmsf"}).status_code == 201


def test_a_bout_under_way_finishes_and_all_is_there_afterwards(client, fencer, players, set_site):
    table, deck = bout(players), own_deck(fencer)
    set_site(has_fencing=False)
    assert table.id in client.get("/play/").text
    assert client.get("/rules/?game=fencing").status_code == 200
    assert table.given_up_by(1).match.winners == [0]
    for page in (f"/matches/{table.id}/", f"/matches/{table.id}/replay/"):
        answer = client.get(page)
        assert answer.status_code == 200
        assert not re.search("game=fencing|>Rematch<", answer.text)

    set_site(has_fencing=True)
    assert table.id in client.get(f"/players/{fencer.pk}/").text
    assert deck.name in client.get("/fencing/decks/").text


def test_the_first_lesson_no_longer_leads_on_to_it(client, fencer, set_site):
    lesson = start_lesson(user_id=fencer.pk).get_absolute_url()
    assert "Learn to fence" in client.get(lesson).text
    set_site(has_fencing=False)
    assert "Learn to fence" not in client.get(lesson).text
