"""Cuts, prizes for finishing, and the numbers of tables."""

import csv
import io
import re

import pytest

from binder.models.cards import Character
from tests.support import cups
from tournaments.services import entrant_status, prizes, results
from tournaments.systems.results import Ending


@pytest.fixture
def owners_client(client, make_user):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def rows_at(client, address):
    return list(csv.DictReader(io.StringIO(client.get(address).content.decode("utf-8-sig"))))


def finishers(cup):
    card = Character.objects.create(name="Crown", slug="crown")
    prize = cup.prizes.create(card=card, to_place=None)
    return sorted(map(str, prizes.winners(cup)[prize]))


def stays_away(table, name):
    winners = [one.pk for one in cups.players_at(table) if str(one) != name]
    results.enter(
        tournament_id=table.tournament_id, table_id=table.pk, winners=winners, ending=Ending.FORFEIT
    )


@pytest.mark.parametrize("system", ["swiss", "round-robin", "pool"])
@pytest.mark.parametrize(("missed", "has_finished"), [(1, True), (2, True), (3, False)])
def test_who_misses_a_round_and_plays_on_has_finished(make_paper_cup, system, missed, has_finished):
    cup = make_paper_cup(["Al", "Bo", "Cy", "Di"], system=system, planned_rounds=3)
    di = cup.entrants.get(name="Di")

    def decide(table):
        is_missed = di.pk in table.seats and di.sides.count() == missed
        stays_away(table, "Di") if is_missed else cups.favourite_wins(table)

    assert finishers(cups.play_out(cup, decide)) == ["Al", "Bo", "Cy", "Di"][: 3 + has_finished]


def test_who_leaves_after_being_knocked_out_has_finished(make_cup, make_user):
    users = [make_user(name) for name in ["Al", "Bo", "Cy", "Di"]]
    cup = make_cup(users, online=False)
    cups.favourite_wins(cups.open_tables(cup)[0])
    entrant_status.leave(tournament_id=cup.pk, user_id=users[3].pk)
    assert finishers(cups.play_out(cup)) == ["Al", "Bo", "Cy", "Di"]


@pytest.mark.parametrize("system", ["swiss", "round-robin", "pool"])
def test_a_top_8_is_a_top_8_after_late_entries(client, make_paper_cup, system):
    cup = make_paper_cup(4, system=system, planned_rounds=4, cut="single", cut_size=8)
    for number in range(6):
        late = cup.entrants.create(name=f"Late {number}", status="absent")
        entrant_status.enter_late(tournament_id=cup.pk, entrant_id=late.pk)
    record = cups.record_of(cups.play_out(cup))
    assert len(record.cut.bracket.entrants) == 8
    assert record.planned_rounds == (4 if system == "swiss" else None)
    assert "for the top 8" in client.get(cup.get_absolute_url()).text


def test_the_page_states_the_cut_that_a_small_turnout_got(client, make_paper_cup):
    cup = cups.play_out(make_paper_cup(5, system="swiss", cut="single", cut_size=8))
    assert "for the top 5" in client.get(cup.get_absolute_url()).text


@pytest.mark.parametrize("unattended", [True, False])
def test_qualifiers_keep_their_order_until_the_cut_is_played(client, make_paper_cup, unattended):
    cup = make_paper_cup(5, system="round-robin", cut="single", cut_size=4, unattended=unattended)
    while tables := cup.tables.filter(ending="", in_cut=False):
        cups.favourite_wins(tables[0])
    rows = client.get(f"/api/v1/tournaments/{cup.slug}/standings/").json()["results"]
    assert [(row["place"], row["status"]) for row in rows] == [
        *[(place, "still in") for place in (1, 2, 3, 4)],
        (5, None),
    ]
    sheet = rows_at(client, f"{cup.get_absolute_url()}export/csv/")
    assert [row["place"] for row in sheet] == list("12345")


def test_a_table_has_the_same_number_in_the_csv_and_on_its_slip(client, make_paper_cup):
    cup = make_paper_cup(8, system="pool", pool_size=4)
    slips = client.get(f"{cup.get_absolute_url()}print/slips/").text.split('class="slip"')[1:]
    printed = {
        name: re.search(r"Table (\d+)", slip)[1]
        for slip in slips
        for name in re.findall(r"Walk-up \d", slip)
    }
    seats = rows_at(client, f"{cup.get_absolute_url()}export/tables/")
    assert {row["name"]: row["table"] for row in seats} == printed
    assert len(printed) == 8


def test_results_as_csv_gives_the_results(owners_client, make_paper_cup):
    cup = cups.play_out(make_paper_cup(["Al", "Bo"]))
    page = owners_client.get(f"/admin/control/{cup.slug}/").text
    links = {words: address for address, words in re.findall(r'href="([^"]+)">([^<]+)<', page)}
    assert [row["won"] for row in rows_at(owners_client, links["Results as CSV"])] == ["yes", "no"]
    assert [row["place"] for row in rows_at(owners_client, links["Standings as CSV"])] == ["1", "2"]
