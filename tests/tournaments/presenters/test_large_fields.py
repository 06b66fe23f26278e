"""A field too large for one page: everybody can still be reached, and found."""

import re

import pytest
from django.urls import reverse

from tests.support.tournament_play import enter_win, open_tables, players_at
from tournaments.control import views as control
from tournaments.presenters import tabs
from tournaments.roster import views as roster

NAMES = [f"Squire {number:02}" for number in range(tabs.ROWS_PER_PAGE + 1)]
BAD_PAGES = {"": 1, "x": 1, "1.5": 1, "0": 2, "-1": 2, "3": 2, "9" * 30: 2}


@pytest.fixture
def robin(make_user):
    return make_user("Robin")


@pytest.fixture
def cup(make_paper_cup, robin):
    """Two pages of everything. Robin has lost, and nobody else has a result but the winner."""
    cup = make_paper_cup(NAMES, users=[robin], system="swiss", unattended=False)
    table = cup.tables.get(sides__entrant__user=robin)
    enter_win(table, next(one for one in players_at(table) if not one.user))
    return cup


@pytest.fixture
def organizer(client, make_user):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def names_in(text):
    return re.findall(r">[\s\d.]*(Squire \d+|Robin)\b", text)


def standings(client, cup, **query):
    page = client.get(cup.get_absolute_url(), {"tab": "standings", **query})
    return re.findall(r"<summary>(Squire \d+|Robin)", page.text)


LISTS = [
    "/tournaments/{}/?tab=standings&",
    "/tournaments/{}/?tab=players&",
    "/tournaments/{}/?tab=tables&",
    "/admin/control/{}/players/?",
    "/admin/entrants/{}/?",
]


@pytest.mark.both_databases
@pytest.mark.slow
def test_two_pages_hold_everybody_and_a_bad_number_gives_one_of_them(organizer, cup):
    assert max(control.PAGE_SIZE, roster.PAGE_SIZE, 2 * tabs.BOXES_PER_PAGE) <= len(NAMES)
    for address in (each.format(cup.slug) for each in LISTS):
        first, second = (organizer.get(f"{address}page={number}").text for number in (1, 2))
        assert "page=2" in first, address
        assert set(names_in(first)) < {*names_in(first + second)} == {"Robin", *NAMES}, address
        for asked, number in BAD_PAGES.items():
            assert organizer.get(f"{address}page={asked}").context["page"].number == number


def test_a_players_own_row_is_on_every_page_of_the_standings_once(client, cup, robin):
    plain = [standings(client, cup, page=number) for number in (1, 2)]
    assert [len(page) for page in plain] == [tabs.ROWS_PER_PAGE, 2]
    client.force_login(robin)
    for number, page in enumerate(plain, start=1):
        assert standings(client, cup, page=number) == ["Robin"] * ("Robin" not in page) + page


def test_a_search_of_the_standings_keeps_places_and_one_match_opens_that_player(client, cup):
    address = cup.get_absolute_url()
    places = {
        row["name"]: row["place"]
        for row in client.get(f"/api/v1{address}standings/").json()["results"]
    }
    rows = client.get(address, {"tab": "standings", "q": "SQUIRE 4"}).context["rows"]
    assert {str(row.entrant): row.place for row in rows} == {n: places[n] for n in NAMES[40:50]}
    assert "<h2>Squire 50</h2>" in client.get(address, {"tab": "standings", "q": "re 50"}).text
    nobody = client.get(address, {"tab": "standings", "q": '"><b>'}).text
    assert "Nobody here has that name." in nobody
    assert '"><b>"' not in nobody


def test_tables_that_fill_more_than_a_page_have_a_search(client, cup, make_paper_cup):
    assert 'id="finder"' in client.get(cup.get_absolute_url()).text
    small = make_paper_cup(4, system="swiss")
    assert 'id="finder"' not in client.get(small.get_absolute_url()).text


class TestControlPage:
    def stations(self, client, cup, **query):
        page = client.get(reverse("tournaments:control", args=[cup.slug]), query).text
        return [int(number) for number in re.findall(r"<h3>Table (\d+)</h3>", page)]

    def test_every_open_table_is_on_one_page_and_any_can_be_sought(self, organizer, cup):
        first, second = (self.stations(organizer, cup, page=number) for number in (1, 2))
        assert len(first) == control.TABLES_PER_PAGE
        assert first + second == sorted(table.station for table in open_tables(cup))
        last = cup.tables.get(station=second[-1])
        for sought in (last.station, players_at(last)[0]):
            assert self.stations(organizer, cup, q=sought, page=2) == [last.station]

    def test_a_table_that_needs_the_organizer_comes_to_the_first_page(self, organizer, cup):
        last = max(table.station for table in open_tables(cup))
        cup.tables.filter(station=last).update(disputed=True)
        assert self.stations(organizer, cup)[0] == last

    def test_a_page_that_has_emptied_gives_way_to_the_one_before(self, organizer, cup):
        table = open_tables(cup)[0]
        enter_win(table, players_at(table)[0])
        assert self.stations(organizer, cup, page=2) == self.stations(organizer, cup)

    def test_the_api_still_has_every_open_table(self, api_as, make_user, cup):
        owner = api_as(make_user(is_staff=True, is_superuser=True))
        tables = owner.get(f"/api/v1/tournaments/{cup.slug}/control/").json()["tables"]
        assert {one["id"]: one["entrants"] for one in tables} == {
            table.pk: [one.pk for one in players_at(table)] for table in open_tables(cup)
        }
