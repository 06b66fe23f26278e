"""How the cut and the tables' numbers appear on pages, sheets and exports."""

import csv
import io
import re

import pytest

from tests.support import tournament_play
from tournaments.services import entrant_status


@pytest.fixture
def owners_client(client, make_user):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def rows_at(client, address):
    return list(csv.DictReader(io.StringIO(client.get(address).content.decode("utf-8-sig"))))


@pytest.mark.slow
@pytest.mark.parametrize("system", ["swiss", "round-robin", "pool"])
def test_a_top_8_is_a_top_8_after_late_entries(client, make_paper_cup, system):
    cup = make_paper_cup(4, system=system, planned_rounds=4, cut="single", cut_size=8)
    for number in range(6):
        late = cup.entrants.create(name=f"Late {number}", status="absent")
        entrant_status.enter_late(tournament_id=cup.pk, entrant_id=late.pk)
    record = tournament_play.record_of(tournament_play.play_out(cup))
    assert len(record.cut.bracket.entrants) == 8
    assert record.planned_rounds == (4 if system == "swiss" else None)
    assert "for the top 8" in client.get(cup.get_absolute_url()).text


def test_the_page_states_the_cut_that_a_small_turnout_got(client, make_paper_cup):
    cup = tournament_play.play_out(make_paper_cup(5, system="swiss", cut="single", cut_size=8))
    assert "for the top 5" in client.get(cup.get_absolute_url()).text


@pytest.mark.parametrize("unattended", [True, False])
def test_qualifiers_keep_their_order_until_the_cut_is_played(client, make_paper_cup, unattended):
    cup = make_paper_cup(5, system="round-robin", cut="single", cut_size=4, unattended=unattended)
    while tables := cup.tables.filter(ending="", in_cut=False):
        tournament_play.favourite_wins(tables[0])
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
    cup = tournament_play.play_out(make_paper_cup(["Al", "Bo"]))
    page = owners_client.get(f"/admin/control/{cup.slug}/").text
    links = {words: address for address, words in re.findall(r'href="([^"]+)">([^<]+)<', page)}
    assert [row["won"] for row in rows_at(owners_client, links["Results as CSV"])] == ["yes", "no"]
    assert [row["place"] for row in rows_at(owners_client, links["Standings as CSV"])] == ["1", "2"]
