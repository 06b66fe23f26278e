"""Lists in the shapes that shops, forms and ticket services export."""

import contextlib
import io
import json
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from fmsf_site.core.errors import Refusal
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Reading
from tests.support.files import workbook
from tournaments.roster.entrant_import.reader import read_entrants

MISREAD = Path(__file__).parents[3] / "cases" / "misread"
BOTH = [("Wren Buckler", "wren@example.org"), ("Tam Ricasso", "tam@example.org")]
ACCENTED = ["Renée Épée", "Jörg Müller", "Zoë Fleuret"]


def read(data, **choices):
    return read_entrants(data.encode() if isinstance(data, str) else data, Reading(choices))


def people(data, **choices):
    return [(one.name, one.email) for one in read(data, **choices).entrants]


def asked(data, **choices):
    with pytest.raises(AmbiguousList) as unclear:
        read(data, **choices)
    return [decision.key for decision in unclear.value.questions]


def three(heading, *cells):
    """Wren, Gil and Tam, with one more cell each."""
    rows = ["Wren Buckler,wren@example.org", "Gil Pommel,gil@example.org", ",".join(BOTH[1])]
    return "\n".join([f"Name,Email,{heading}", *map(",".join, zip(rows, cells, strict=True))])


def sheets(hidden=(), **rows_by_name):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in rows_by_name.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("shop-orders.csv", "refunded"),
        ("guest-approvals.csv", "declined"),
        ("order-list.csv", "expired"),
        ("purchaser-and-holder.csv", "Failed"),
        ("ticket-holders.csv", "voided"),
        ("anonymous-survey.csv", None),
        ("signed-in-form.csv", None),
        ("fenced-paste.txt", None),
        ("notes-first.xlsx", None),
    ],
)
def test_each_export_gives_the_attendees_and_skips_who_is_not_coming(case, reason):
    listed = read((MISREAD / case).read_bytes())
    assert [(one.name, one.email) for one in listed.entrants] == BOTH
    expected = [f'Gil Pommel is marked "{reason}".'] if reason else []
    assert [problem.cause for problem in listed.skipped] == expected


def test_a_till_names_only_its_customers_and_takes_a_refunded_payment_back():
    sales = (MISREAD / "till-sales.csv").read_text()
    sales += "2027-03-01,10:09:00,Tournament entry,1,$5.00,Payment,Gil Pommel\n"
    sales += "2027-03-01,10:30:00,Tournament entry,-1,-$5.00,Refund,Gil Pommel\n"
    assert people(sales) == [("Wren Buckler", None), ("Tam Ricasso", None)]


@pytest.mark.parametrize(
    "text",
    [
        three("Outcome", "ok", "void", "ok"),
        three("Xyzzy", "", "REFUNDED", ""),
        three("Will you be there?", "Yes!", '"No, sorry"', "yes"),
        three("RSVP", "Joyfully accepts", "Regretfully declines", "Accepted"),
        three("Number attending", "1", "0", "1"),
        three("Cancelled at", "", "2027-03-01 10:00", ""),
        three("Refunded amount", "0.00", "5.00", "$0.00"),
        three("Notes", "Arriving late", "cancelled", "Left-handed"),
        three("Would you like to play?", "Yes", "No", "Yes"),
        three("Are you in?", "Absolutely", "Not this year", "Absolutely"),
        three("Total", "5.00", "-5.00", "5.00"),
        three("Status", "bezahlt", "storniert", "bezahlt"),
        three("Status,Marketing status", "paid,declined", "wc-failed,ok", "paid,ok"),
        three("Status,Payment", "Attending,paid", "Attending,expired", "Attending,paid"),
        "Wren Buckler, wren@example.org, paid\nGil, , declined\nTam Ricasso, tam@example.org, paid",
        "Wren Buckler <wren@example.org>\nGil (cancelled)\nTam Ricasso <tam@example.org>",
    ],
)
def test_any_column_of_statuses_or_replies_is_read(text):
    assert people(text) == BOTH
    assert ["Gil" in problem.cause for problem in read(text).skipped] == [True]


@pytest.mark.parametrize(
    "text",
    [
        three("Need to borrow a deck?", "Yes", "No", "No"),
        three("Do you have any allergies?", "Yes", "No", "No"),
        three("May we take photographs?", "Yes", "No", "No"),
        three("Ticket type", "Spring Cup - Adult", "Spring Cup - Child", "Spring Cup - Adult"),
        three("Discount code,Fulfilled at", "KID,", ",2027-03-01 10:00", ","),
        three("Weapon,City", "Foil,Salem", "Foil,Reno", "Sabre,Salem"),
        three("Type", "Website Payment", "Mobile Payment", "Website Payment"),
        three("Middle initial", "J", "", ""),
        three("First time?,Left-handed", "Yes,No", "No,Yes", "No,No"),
        three("Over 18?", "Yes", "No", "No"),
        three("Checked in", "Yes", "No", "No"),
        three("Paid?", "Yes", "No", "Yes"),
        three("State", "OK", "Ohio", "NY"),
        three("I accept the refund policy", "Yes", "Yes", "Yes"),
        three("Photo consent", "Given", "Declined", "Given"),
        three("Status,Refunded amount", "paid,0", "partially_refunded,2.00", "paid,0"),
        three("Emergency contact name", "Hob Buckler", "Ida Pommel", "Jo Ricasso"),
        three("Notes", '"Sorry, arriving late"', "", ""),
    ],
)
def test_an_everyday_column_rules_nobody_out_and_asks_nothing(text):
    assert len(people(text)) == 3


@pytest.mark.parametrize(
    ("text", "key", "choice"),
    [
        (three("Status", "paid", "kaput", "paid"), "marked:kaput", "skip"),
        (three("Parent payment", "Paid", "Failed", "Paid"), "marked:failed", "skip"),
        (three("Stage", "Confirmed", "Ghosted", "Confirmed"), "marked:ghosted", "skip"),
        (
            "Name,Player,Email\nWren Buckler,Novice,wren@example.org\n"
            "Tam Ricasso,Expert,tam@example.org",
            "name",
            "Name",
        ),
        (
            "Name,From email,To email\nWren Buckler,wren@example.org,shop@example.org\n"
            "Tam Ricasso,tam@example.org,shop@example.org",
            "email",
            "From email",
        ),
        (
            three("Primary registrant name,RSVP", "Hob B,yes", "Ida P,no", "Jo R,yes"),
            "name",
            "Name",
        ),
        (three("Coming?", "x", "", "x"), "marked:blank", "skip"),
        (three("Notes", "", "cancelled by phone", ""), "marked:cancelled by phone", "skip"),
        (
            "Name,Name2,Email\nHob Buckler,Wren Buckler,wren@example.org\n"
            "Jo Ricasso,Tam Ricasso,tam@example.org",
            "name",
            "name2",
        ),
        (
            "Wren\tBuckler\twren@example.org\nTam\tRicasso\ttam@example.org",
            "name",
            "column A+column B",
        ),
        (
            "Attendee,Buyer,Email\nWren Buckler,Hob,wren@example.org\n,Tam Ricasso,tam@example.org",
            "fallback",
            "Buyer",
        ),
        (
            "Wren Buckler,none\nTam Ricasso,tam@example.org\nWren Buckler,wren@example.org",
            "headings",
            "1",
        ),
    ],
)
def test_where_two_readings_are_plausible_it_asks_and_follows_the_answer(text, key, choice):
    assert key in asked(text)
    choices = {key: choice} | ({"name": "column A"} if key == "headings" else {})
    assert sorted(people(text, **choices)) == sorted(BOTH)


@pytest.mark.parametrize(
    "text",
    [
        three("Saturday", "Yes", "No", "Yes"),
        three("Status,Will we see you?", "ok,Yes", "ok,No", "ok,Yes"),
        three("RSVP,Scratched", "Yes,No", "Yes,Yes", "Yes,No"),
        three("Injured", "", "x", ""),
        three("Cards", "x", "", "x"),
        three("Transferred to", "", "Ada Quillon", ""),
        three("Tickets", "1", "0", "1"),
        three("Status,Lineitem name", "paid,Entry", "paid,T-shirt", "paid,Entry"),
        three("Event name", "Spring Cup", "Archery", "Spring Cup"),
        three("Event", "Cup 2027", "Cup 2026", "Cup 2027"),
        three("In?", "👍", "👎", "👍"),
        three("Member type", "Fencer", "Coach", "Fencer"),
        three("First reserve", "", "x", ""),
        three("Event date", "6/6/2027", "7/6/2027", "6/6/2027"),
        three("Role", "Player", "Spectator", "Player"),
        three("I would like to", "Duel", "Cheer", "Duel"),
    ],
)
def test_a_column_that_sets_rows_apart_is_asked_about_and_so_is_what_it_means(text):
    with pytest.raises(AmbiguousList) as unclear:
        read(text)
    [(yes, _), (no, label)] = unclear.value.questions[0].offers
    assert (label, len(people(text, status=no))) == ("No", 3)
    wrens, gils = asked(text, status=yes)
    assert people(text, status=yes, **{wrens: "add", gils: "skip"}) == BOTH


def test_saying_no_to_a_doubtful_column_still_skips_the_refunds():
    text = three("Status,Saturday", "paid,Yes", "refunded,Yes", "paid,No")
    with pytest.raises(AmbiguousList) as unclear:
        read(text)
    assert people(text, status=unclear.value.questions[0].offers[-1][0]) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "{0}\n{1}\n\nJudges\nGil Pommel",
        "{0}\n{1}\nReserves:\nGil Pommel",
        "1. {0} ✅\n2. {1}\nSubs\n1. Gil Pommel",
        "{0} - paid\n{1} (paid)\nGil Pommel (broken wrist)",
        "{0}\n{1}\nGil and Ada Pommel",
        "{0}\n{1}\nGil Pommel sick",
        "{0}\n{1}\nThanks everyone!",
        "Name,RSVP\n{0},Yes\n{1},Yes please\nGil Pommel,Yes but only to watch",
        "Name,Coming?\nGil Pommel,Yes\n{0},Yes\n{1},Yes\nGil Pommel,No",
    ],
)
def test_a_line_that_may_be_no_entrant_is_asked_about(text):
    text = text.format("Wren Buckler", "Tam Ricasso")
    skipped = dict.fromkeys(asked(text), "skip")
    with contextlib.suppress(AmbiguousList):
        read_entrants(text.encode(), reading := Reading(skipped))
    skipped |= {question.key: "skip" for question in reading.questions}
    assert people(text, **skipped) == [("Wren Buckler", None), ("Tam Ricasso", None)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (three("Notes", "", "wrist", ""), 'Row 3, Gil Pommel, is added with the note "wrist".'),
        (
            three("Second player (if any)", "Ada Quillon", "", ""),
            'The people under "Second player (if any)" are not added.',
        ),
        (
            three("House", "Oak", "Elm", "Oak"),
            'Rows are added whatever they have under "House": elm, oak.',
        ),
    ],
)
def test_what_only_a_person_can_judge_is_pointed_out(text, note):
    assert read(text).warnings == [note]


def test_a_long_name_is_no_sentence():
    names = ["Sir Wren Buckler of the Green Oak", "Anna van der Berg", "tam ricasso"]
    assert [name for name, _ in people("\n".join(names))] == names


def test_an_unsettled_payment_is_added_with_a_note_and_can_be_skipped():
    text = three("Status", "paid", "pending", "paid")
    assert read(text).warnings == ['Rows marked "pending" under "Status" are added.']
    assert people(text, **{"marked:pending": "skip"}) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Coming:\n{0}\nNot coming:\nGil Pommel\nLate entries:\n{1}",
        "Declined (1)\nName,Email\nGil Pommel,\n\nGoing\nName,Email\n{0}\n{1}",
    ],
)
def test_those_listed_under_a_refusal_are_skipped(text):
    text = text.format(*map(",".join, BOTH))
    assert people(text) == BOTH
    assert [it.text for it in read(text).skipped if "listed under" in it.cause] == ["Gil Pommel"]


def test_a_surveys_second_row_of_headings_is_no_entrant():
    text = "ID,Date,Name,About you,\n,,,Name,Email\n"
    assert people(text + "".join(f"7,3/1/2027,,{a},{b}\n" for a, b in BOTH)) == BOTH


class TestWorkbooks:
    LIST = (("Name", "Email"), *BOTH)

    def test_a_hidden_sheet_is_not_read(self):
        data = sheets(hidden=["Old"], Old=[["Name"], ["Gil Pommel"]], New=self.LIST)
        assert people(data) == BOTH

    def test_two_sheets_of_people_are_asked_about(self):
        data = sheets(Helpers=[["Name"], ["Gil Pommel"]], Sunday=self.LIST)
        assert (asked(data), people(data, sheet="sunday")) == (["sheet"], BOTH)

    @pytest.mark.parametrize("case", ["hidden-first.xls", "hidden-first.ods"])
    def test_older_and_open_workbooks_are_read_without_their_hidden_sheets(self, case):
        assert people((MISREAD.parent / "workbooks" / case).read_bytes()) == BOTH

    def test_columns_past_the_fiftieth_are_read(self):
        rows = [line.split(",") for line in three("Status", "paid", "void", "paid").splitlines()]
        assert people(workbook(*([row[0], *[None] * 70, *row[1:]] for row in rows))) == BOTH


class TestEncodings:
    @pytest.mark.parametrize("name", [*ACCENTED, "María", "Åsa", "Jörg", "Zoë", "François"])
    def test_mac_roman_is_asked_about_and_windows_is_not(self, name):
        text = f"Name,Notes\n{name},I\u2019m paying £5"
        assert asked(text.encode("mac-roman")) == ["encoding"]
        assert people(text.encode("mac-roman"), encoding="mac-roman") == [(name, None)]
        note, quoted = read(text.encode("cp1252")).warnings
        assert "I\u2019m paying £5" in quoted
        assert (f"Windows-1252: {name}" in note, "Mac Roman" in note) == (True, True)

    @pytest.mark.parametrize(
        ("name", "encoding"), [("Łukasz", "cp1250"), ("Иван", "cp1251"), ("剣士", "cp932")]
    )
    def test_another_alphabet_is_never_garbled_in_silence(self, name, encoding):
        with pytest.raises(AmbiguousList) as unclear:
            read(f"Name\n{name}".encode(encoding))
        assert unclear.value.questions[0].options[encoding].endswith(name)

    @pytest.mark.parametrize("end", ["", "\n"])
    def test_a_stray_zero_byte_does_not_make_it_utf_16(self, end):
        with pytest.raises(Refusal, match="cannot be read"):
            read(f"Name\nWren Buckler\0\nTam Ricasso{end}")


class TestCommand:
    def run(self, case, *flags):
        out = io.StringIO()
        call_command("read_entrants", MISREAD / case, *flags, stdout=out, stderr=io.StringIO())
        return [tuple(json.loads(line).values()) for line in out.getvalue().splitlines()]

    def test_it_fails_and_names_the_flag_where_the_page_would_ask(self):
        with pytest.raises(CommandError, match=r"--encoding.*mac-roman.*Renée Épée"):
            self.run("old-mac.csv")
        assert [name for name, _ in self.run("old-mac.csv", "--encoding", "mac_roman")] == ACCENTED

    def test_its_flags_choose_the_columns_and_the_sheet(self):
        flags = ["--name", "purchaser name", "--email", "Purchaser Email Address"]
        assert self.run("purchaser-and-holder.csv", *flags) == [("Hob Buckler", "hob@example.org")]
        assert self.run("notes-first.xlsx", "--sheet", "Notes")[0] == ("Bring the banner", None)

    def test_its_flags_overrule_a_status(self):
        flags = ["--add", "Refunded", "--skip", "paid"]
        assert self.run("shop-orders.csv", *flags) == [("Gil Pommel", "gil@example.org")]

    @pytest.mark.parametrize(
        ("case", "flags", "words"),
        [
            ("shop-orders.csv", ["--name", "Fencer"], 'no column "Fencer".*"Billing Name"'),
            ("shop-orders.csv", ["--sheet", "One"], "no workbook"),
            ("shop-orders.csv", ["--headings", "99"], "first 20"),
            ("notes-first.xlsx", ["--sheet", "One"], '"Notes", "Entrants"'),
            ("old-mac.csv", ["--encoding", "utf-8"], "cannot be read as utf-8"),
            ("old-mac.csv", ["--encoding", "zip"], "cannot be read as zip"),
        ],
    )
    def test_a_wrong_flag_is_explained(self, case, flags, words):
        with pytest.raises(CommandError, match=words):
            self.run(case, *flags)
