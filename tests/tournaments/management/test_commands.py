"""None of these tests may use the database, so the commands are shown to need none."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

RECORD = {
    "format": 1,
    "system": "swiss",
    "planned_rounds": 3,
    "tiebreaks": ["buchholz"],
    "entrants": ["A", "B", "C"],
    "rounds": [
        [
            {"seats": ["A", "B"], "scores": [5, 3], "winners": ["A"]},
            {"seats": ["C"], "ending": "bye"},
        ]
    ],
}


@pytest.fixture
def run(tmp_path):
    def run(command, text):
        (tmp_path / "input").write_text(text)
        run.out, run.err = io.StringIO(), io.StringIO()
        call_command(command, str(tmp_path / "input"), stdout=run.out, stderr=run.err)
        return [json.loads(line) for line in run.out.getvalue().splitlines()]

    return run


def test_pair_answers_line_for_line(run):
    going, over = run("pair", f"{json.dumps(RECORD)}\n{json.dumps(RECORD | {'planned_rounds': 1})}")
    assert (going["tables"], len(going["why"])) == ([["A", "C"], ["B"]], 2)
    assert over == {"tables": []}


def test_standings_share_a_place_and_skip_the_next(run):
    [answer] = run("standings", json.dumps(RECORD))
    assert [(r["id"], r["place"], r["points"], r["tiebreaks"]) for r in answer["standings"]] == [
        ("A", 1, 3, {"buchholz": 0}),
        ("C", 1, 3, {"buchholz": 0}),
        ("B", 3, 0, {"buchholz": 3}),
    ]
    assert [row["final_place"] for row in answer["standings"]] == [None] * 3


def test_a_no_show_keeps_their_place_and_has_no_final_place(run):
    rounds = [
        [{"seats": ["B", "C"], "winners": ["B"]}],
        [{"seats": ["A", "B"], "winners": ["B"], "ending": "forfeit"}],
    ]
    record = {"system": "single", "entrants": ["A", "B", "C"], "rounds": rounds}
    [answer] = run("standings", json.dumps(record))
    assert [(row["id"], row["place"], row["final_place"]) for row in answer["standings"]] == [
        ("B", 1, 1),
        ("A", 2, None),
        ("C", 3, 2),
    ]


@pytest.mark.parametrize("command", ["pair", "standings"])
def test_a_bad_record_is_named_and_the_others_are_still_answered(run, command):
    lines = [RECORD, RECORD | {"entrants": ["A", "B"]}, RECORD]
    with pytest.raises(CommandError, match=r"^Line 2: Round 1, table 2: C is not an entrant"):
        run(command, "\n".join(map(json.dumps, lines)))
    assert ["error" in line for line in run.out.getvalue().splitlines()] == [False, True, False]


def test_read_entrants_prints_entrants_and_notes_apart(run):
    printed = run("read_entrants", "Name,Email,Status\nWren,W@example.org,\nTam,,Cancelled\nPip,,")
    assert printed == [{"name": "Wren", "email": "w@example.org"}, {"name": "Pip", "email": None}]
    assert run.err.getvalue() == 'Skipped row 3: Tam is marked "Cancelled".\n'


def test_read_entrants_refuses_a_file_that_is_empty_or_missing(run, tmp_path):
    with pytest.raises(CommandError, match="no rows"):
        run("read_entrants", "")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("read_entrants", str(tmp_path / "missing"))
