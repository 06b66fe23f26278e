"""Lists of cards and codes from other services, and choosing how any list is read."""

from pathlib import Path

import pytest

from binder.models.cards import Character
from binder.services.binder_csv import preview_cards
from binder.services.code_import import preview_codes
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Reading
from fmsf_site.core.spreadsheets.statuses import status_key
from fmsf_site.core.spreadsheets.uploads import MAX_CACHED_UPLOADS, Upload
from tests.support.files import upload
from tests.support.list_choices import choose

pytestmark = pytest.mark.django_db

MISREAD = Path(__file__).parents[2] / "cases" / "misread"
CODES = ["FAIRE-7KQ2M9XA", "FAIRE-3TB8W5ZD"]


def case(name):
    return (MISREAD / name).read_bytes()


@pytest.fixture
def counts(user, make_card):
    for slug, name in [("marigold", "Captain Marigold"), ("bram", "Bram the Bear")]:
        Character.objects.filter(name=name).update(name=f"The starter set's {slug}")
        make_card(slug, name=name)

    def counts(data, **choices):
        data = data.encode() if isinstance(data, str) else data
        cards = preview_cards(user_id=user.pk, data=data, reading=Reading(choices))
        assert cards.problems == []
        return {line.character.slug: line.count for line in cards.lines}

    return counts


class TestCards:
    @pytest.mark.parametrize("footer", ["Generated at 10:30", "Exported on 1 May", "Total: 2"])
    def test_a_reports_last_line_is_left_out(self, counts, footer):
        assert counts(f"Card,Count\nCaptain Marigold,2\n{footer}\n") == {"marigold": 2}

    @pytest.mark.parametrize(
        "data",
        [
            case("binder-owned.csv"),
            "2x Captain Marigold\nCaptain Marigold",
            "Captain Marigold x3",
            "Name,Variance,Qty\nCaptain Marigold,Normal,2\nCaptain Marigold,Foil,1",
            "Count,Tradelist Count,Name,Collector Number\n3,1,Captain Marigold,7",
            "Name,Item,Qty\nMy binder,Captain Marigold,3x",
            "Product,Owned\nCaptain Marigold,3\nBram the Bear,",
            "List,Name,Quantity\nMine,Captain Marigold,3\nWishlist,Bram the Bear,1",
            "Name,Qty,Status\nCaptain Marigold,3,paid\nBram the Bear,1,refunded",
            "Character,Got it?\nBram the Bear,no\n" + "Captain Marigold,yes\n" * 3,
            "Name,Set,Foil\n" + "Captain Marigold,Starter set,no\n" * 3,
        ],
    )
    def test_the_cards_and_their_counts_are_found(self, counts, data):
        assert counts(data) == {"marigold": 3}

    @pytest.mark.parametrize(
        ("data", "choice"),
        [
            (case("binder-two-counts.csv"), "Regular Qty+Foil Qty"),
            ("Name,Stück\nCaptain Marigold,3", "Stück"),
            ("Name,Count,Stack\nCaptain Marigold,,3", "Stack"),
            ("Name,Holding\nCaptain Marigold,3 copies", "Holding"),
            ("3,Captain Marigold", "column A"),
        ],
    )
    def test_a_column_of_numbers_is_never_passed_over(self, counts, data, choice):
        with pytest.raises(AmbiguousList, match="how many"):
            counts(data)
        assert (counts(data, count=choice), counts(data, count="none")) == (
            {"marigold": 3},
            {"marigold": 1},
        )

    def test_a_count_in_a_remark_is_not_taken_for_one(self, counts):
        with pytest.raises(AmbiguousList, match="how many"):
            counts("Card,Notes\nCaptain Marigold,three copies\nBram the Bear,bent")

    def test_a_lone_cards_note_is_quoted(self, counts, user):
        data = b"Card,Qty,Notes\nCaptain Marigold,3,lent to Tam"
        assert preview_cards(user_id=user.pk, data=data).warnings == [
            'Row 2, Captain Marigold, is added with the note "lent to Tam".'
        ]

    def test_a_column_that_sorts_the_cards_is_asked_about(self, counts):
        text = "Binder,Name,Qty\nMain,Captain Marigold,3\nSomeday,Bram the Bear,1"
        with pytest.raises(AmbiguousList, match="leave out"):
            counts(text)
        marks = {"marked:main": "add", "marked:someday": "skip"}
        assert counts(text, status="Binder", **marks) == {"marigold": 3}

    def test_the_page_asks_and_then_reads_the_same_file_any_way(self, counts, fan, user):
        page = fan.post("/binder/import/", {"file": upload(case("binder-two-counts.csv"))})
        assert ("how many you have?" in page.text, "confirm" in page.context) == (True, False)
        page = choose(fan, page, count="Foil Qty")
        assert "Add 1 card<" in page.text
        assert "Add 1 card<" in choose(fan, page).text
        page = choose(fan, page, count="Regular Qty + Foil Qty")
        assert "<dd>Regular Qty + Foil Qty</dd>" in page.text
        fan.post("/binder/import/", page.context["confirm"].initial)
        assert user.copies.count() == 3

    def test_the_api_names_the_choice(self, counts, api):
        body = {"csv": case("binder-two-counts.csv").decode(), "confirm": True}
        asked = api.post("/api/v1/binder/import/", body).data
        assert (asked["error"], '"count" in `choices`' in asked["detail"]) == ("unclear", True)
        body["choices"] = {"count": "Regular Qty+Foil Qty"}
        assert api.post("/api/v1/binder/import/", body).data == {"added": 3}

    def test_a_kept_list_is_its_owners_alone_and_makes_way(self, counts, fan, admin_client):
        page = fan.post("/binder/import/", {"file": upload(case("binder-owned.csv"))})
        assert "has lapsed" in choose(admin_client, page).text
        assert "Add 3 cards" in choose(fan, page).text
        for _ in range(MAX_CACHED_UPLOADS):
            Upload("cards", 0, b"another").keep()
        assert "has lapsed" in choose(fan, page).text


class TestCodes:
    def test_a_shops_discounts_are_found_by_their_cells(self):
        found = preview_codes(case("codes-discounts.csv"))
        assert (found.spellings, found.problems, found.skipped) == (CODES, [], [])

    @pytest.mark.parametrize("marks", ["0,Expired", "0,Disabled", "1,Active"])
    def test_a_dead_or_used_code_is_skipped_with_the_reason(self, marks):
        found = preview_codes(
            case("codes-discounts.csv") + f"FAIRE-DEAD1234,-100.0,percentage,{marks}".encode()
        )
        assert (found.spellings, [problem.row for problem in found.skipped]) == (CODES, [4])

    @pytest.mark.parametrize(
        ("heading", "good", "dead"),
        [
            ("Card", "Bram", "Marigold"),
            ("Value", "5", "0"),
            ("Claimed by", "", "Tam"),
            ("Balance", "5.00", "0.00"),
            ("Ends", "1/1/2040", "1/1/2020"),
        ],
    )
    def test_a_column_that_sets_codes_apart_is_asked_about(self, heading, good, dead):
        data = f"Code,{heading}\n{CODES[0]},{good}\n{CODES[1]},{dead}".encode()
        with pytest.raises(AmbiguousList, match="leave out"):
            preview_codes(data)
        choices = {"status": heading, status_key(good): "add", status_key(dead): "skip"}
        assert preview_codes(data, Reading(choices)).spellings == CODES[:1]

    @pytest.mark.parametrize("line", ["Spring print", "FAIRE-DEAD1234 (used)"])
    def test_words_among_codes_are_asked_about(self, line):
        data = "\n".join([line, *CODES]).encode()
        with pytest.raises(AmbiguousList, match="Should the line"):
            preview_codes(data)
        assert preview_codes(data, Reading({status_key(line): "skip"})).spellings == CODES

    def test_the_page_asks_between_a_serial_number_and_a_secret(self, admin_client):
        text = "Serial number,Scratch-off\n" + "".join(f"SN0{c[6]}0001,{c}\n" for c in CODES)
        page = admin_client.post("/admin/binder/batch/import/", {"file": upload(text)})
        assert ("Which column has the codes?" in page.text, "code_list=" in page.text) == (
            True,
            False,
        )
        page = choose(admin_client, page, code="Scratch-off")
        assert (page.context["list"].spellings, "code_list=" in page.text) == (CODES, True)
