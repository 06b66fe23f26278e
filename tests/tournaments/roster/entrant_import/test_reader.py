import csv
import io
import json
from pathlib import Path

import pytest

from fmsf_site.core.errors import Refusal
from tests.support.files import picture, workbook
from tournaments.roster.entrant_import.reader import read_entrants

CASES = Path(__file__).parents[3] / "cases" / "entrants"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
SAVED_AS = {"excel-semicolons.csv": ("cp1252", ";"), "excel-unicode.txt": ("utf-16", "\t")}


def entrants(data):
    data = data.encode() if isinstance(data, str) else data
    return [{"name": one.name, "email": one.email} for one in read_entrants(data).entrants]


def cells(case):
    encoding, separator = SAVED_AS.get(case, ("utf-8-sig", ","))
    text = io.StringIO((CASES / case).read_bytes().decode(encoding), newline="")
    return list(csv.reader(text, delimiter=separator))


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("case", EXPECTED)
def test_each_case_reads_right(case):
    assert entrants((CASES / case).read_bytes()) == EXPECTED[case]
    assert entrants(workbook(*cells(case))) == EXPECTED[case]


@pytest.mark.parametrize("case", EXPECTED)
def test_the_encoding_and_the_separator_make_no_difference(case):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    if case != "excel-unicode.txt":
        encodings.append("cp1252")
    for separator in ",;\t|":
        for encoding in encodings:
            assert entrants(saved(cells(case), separator).encode(encoding)) == EXPECTED[case]


@pytest.mark.parametrize("case", EXPECTED)
@pytest.mark.parametrize("change", [str.upper, str.lower, str.swapcase])
def test_letter_case_changes_nothing_but_the_names(case, change):
    expected = [one | {"name": change(one["name"])} for one in EXPECTED[case]]
    assert entrants(change(saved(cells(case)))) == expected


@pytest.mark.parametrize("case", [case for case in EXPECTED if case != "pasted-list.txt"])
def test_nor_do_a_title_blank_rows_or_the_order_of_columns(case):
    rows = [row for filled in cells(case) for row in (filled[::-1], [])]
    assert entrants(saved([["Entrants"], [], ["Spring Cup, 2026"], *rows])) == EXPECTED[case]


def test_a_cancelled_ticket_and_a_form_sent_twice_are_skipped_with_a_note():
    notes = [
        str(problem)
        for case in ("ticket-sales.csv", "form-answers.csv")
        for problem in read_entrants((CASES / case).read_bytes()).skipped
    ]
    assert notes == [
        'Row 4: Rowan Pommel is marked "Not Attending".',
        "Row 4: wren buckler is in row 2 already.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Wren Buckler <wren@example.org>",
        "wren@example.org; Wren Buckler",
        "1. Wren Buckler - mailto:wren@example.org",
        "What is your name?,E-mail (optional)\nWren\u00a0Buckler,wren@example.org",
        "Name;Vorname;E-Mail-Adresse\nBuckler;Wren;wren@example.org",
        "firstName,last_name,Name,EMAIL\nWren,Buckler,Wren Buckler,wren@example.org",
        "Name,Attendee name,Email\nSpring Cup,Wren Buckler,wren@example.org",
        "Name,Email,Refunded\nWren Buckler,wren@example.org,yes\nWren Buckler,wren@example.org,no",
    ],
)
def test_other_ways_to_write_an_entrant(text):
    assert entrants(text) == [{"name": "Wren Buckler", "email": "wren@example.org"}]


def test_doubtful_rows_are_pointed_out():
    text = "Name,Email,Club\nAl,a@example.org,North\nAl,b@example.org,\nBo,none,\n,c@example.org,"
    listed, skipped, warnings = read_entrants(text.encode())
    assert [(one.name, one.club) for one in listed] == [("Al", "North"), ("Al", ""), ("Bo", "")]
    assert [str(problem) for problem in skipped] == ["Row 5: It has no name."]
    assert ["two people" in warnings[0], "faulty e-mail" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"No.,Email\n1,wren@example.org", "no names"), (picture(), "cannot be read")],
    ids=["no names", "a picture"],
)
def test_what_is_no_list_of_entrants_is_refused(data, reason):
    with pytest.raises(Refusal, match=reason):
        read_entrants(data)
