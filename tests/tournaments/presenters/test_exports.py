"""Results as files, and through the API."""

import csv
import io
import json

import pytest
from django.core.management import call_command

from tests.support.tournament_play import favourite_wins, open_tables, play_out
from tournaments.services.transaction import edit_tournament
from tournaments.systems import changes
from tournaments.systems.results import Table

AWKWARD = ["=1+1", 'Zoë "Z", jr', "@x", "Sam", "Sam", "Sam (1)", "7"]


def export(client, cup, form):
    return client.get(f"{cup.get_absolute_url()}export/{form}/")


def rows_in(answer):
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def answer_to(command, answer, folder):
    (file := folder / "cup.jsonl").write_bytes(answer.content)
    call_command(command, str(file), stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


@pytest.mark.slow
@pytest.mark.parametrize(
    "set_up",
    [
        {"system": "double", "best_of": 3},
        {"system": "swiss", "cut": "single", "cut_size": 4, "third_place": True},
        {"system": "pool", "pool_size": 4, "cut": "single"},
    ],
)
def test_the_record_gives_the_same_places(client, make_paper_cup, tmp_path, set_up):
    cup = make_paper_cup(AWKWARD, full_names=True, **set_up)
    favourite_wins(open_tables(cup)[0])
    with edit_tournament(cup.pk) as editor:
        editor.record = changes.drop(editor.record, editor.record.entrants[1])
    assert answer_to("pair", export(client, cup, "record"), tmp_path) == {"tables": []}

    record = export(client, play_out(cup), "record")
    assert record.content.count(b"\n") == 1
    ids = [*AWKWARD[:3], "Sam (2)", "Sam (3)", *AWKWARD[5:]]
    rows = answer_to("standings", record, tmp_path)["standings"]
    places = {row["id"]: row["final_place"] for row in rows}
    assert places == dict(zip(ids, cup.entrants.values_list("place", flat=True), strict=True))
    assert client.get(f"/api/v1/tournaments/{cup.slug}/record/").json() == json.loads(record.text)


def test_names_stay_text_and_numbers_stay_numbers(client, make_paper_cup):
    cup = make_paper_cup(AWKWARD[:2], system="round-robin", full_names=True)
    one, other = cup.entrants.all()
    with edit_tournament(cup.pk) as editor:
        table = Table((one.pk, other.pk), (one.pk,), (5, 2))
        editor.record = changes.report(editor.record, table)
    standings = rows_in(export(client, cup, "csv"))
    assert [(row["place"], row["name"], row["difference"]) for row in standings] == [
        ("1", "'=1+1", "3"),
        ("2", AWKWARD[1], "-3"),
    ]
    assert standings[0]["why"].startswith("'=1+1 is ahead")
    seats = rows_in(export(client, cup, "tables"))
    assert [(row["name"], row["score"], row["won"]) for row in seats] == [
        ("'=1+1", "5", "yes"),
        (AWKWARD[1], "2", "no"),
    ]


def test_there_is_nothing_to_export_before_the_start(client, make_paper_cup):
    cup = make_paper_cup(2, started=False)
    assert export(client, cup, "csv").status_code == 404
    assert client.get(f"/api/v1/tournaments/{cup.slug}/record/").json()["error"] == "not-begun"
    assert client.get(f"/api/v1/tournaments/{cup.slug}/standings/").json()["results"] == []


def test_anybody_can_read_a_tournament_through_the_api(client, make_paper_cup):
    make_paper_cup(2, started=False)
    cup = make_paper_cup(["Al", "Bo", "Cy", "Di"], system="swiss")
    favourite_wins(open_tables(cup)[0])

    def read(route, **query):
        answer = client.get(f"/api/v1/tournaments/{route}", query)
        assert "example.org" not in answer.text
        return answer.json()

    (listed,) = read("", status="running")["results"]
    assert (listed, listed["entrants"]) == (read(f"{cup.slug}/"), 4)
    al, *_ = read(f"{cup.slug}/entrants/")["results"]
    (played,) = read(f"{cup.slug}/tables/", entrant=al["id"])["results"]
    assert [(seat["name"], seat["won"]) for seat in played["seats"]] == [
        ("Al", True),
        ("Cy", False),
    ]
    (playing,) = read(f"{cup.slug}/tables/", playing="true")["results"]
    assert (playing["station"], playing["why"]) == (2, open_tables(cup)[0].why)
    first = read(f"{cup.slug}/standings/")["results"][0]
    assert (first["name"], first["points"], first["won"]) == ("Al", 3, 1)
    assert first["why"].startswith("Al is ahead of")
    assert read(f"{cup.slug}/tables/", round="x")["error"] == "invalid"
    assert read("nowhere/tables/")["error"] == "not-found"
