"""Importing codes that were printed elsewhere."""

import html
import re
from datetime import date

import pytest

from binder.models.batches import Batch, Code
from binder.services.code_import import preview_codes
from fmsf_site.core.errors import Refusal
from tests.support.files import picture, upload, workbook

pytestmark = pytest.mark.django_db

CODES = ["SHOP-0001-ÄX", "0012345678", "SHOP-0003-CZ"]
CLEAN = "code,note\n" + "".join(f"{code},for the shop\n" for code in CODES)


def causes(text):
    data = text.encode() if isinstance(text, str) else text
    return {problem.row: problem.cause for problem in preview_codes(data).problems}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode(),
        f"sep=;\r\n{CLEAN.replace(',', ';')};\r\n".encode(),
        f"Shop codes, spring\n\n{CLEAN.replace('code,', ' Voucher_Code ,')}\n\n".encode(),
        "\n".join(["No.|CODE", *(f"7|{code}" for code in CODES), "No.|CODE"]).encode(),
        f"Vouchers\n{CLEAN}".encode(),
        "\n".join(CODES).encode(),
        "\n".join(f'"=""{code}"""' for code in CODES).encode(),
        "\n".join(f"https://shop.example.org/r/{code}" for code in CODES).encode(),
        workbook(["Our codes"], [], ["Price", "Code"], *([5, code] for code in CODES)),
    ],
    ids=lambda data: repr(data[:10]),  # A ZIP goes on with the time, which workers differ on.
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    found = preview_codes(data)
    assert (found.spellings, found.problems) == (CODES, [])


def test_each_bad_row_is_named_with_its_cause(mint, live):
    live("Hello world")
    minted = mint()
    slip = minted[:-1] + ("2" if minted[-1] != "2" else "3")
    rows = ["GOOD-CODE-1", "", "g00d code l", "ABC", "X" * 65, "HELL0WORLD", minted.lower(), slip]
    found = causes("\n".join(["code", *rows, "A,B"]))
    expected = {
        4: "same as the code in row 2",
        5: "needs at least 6",
        6: "longer than 64",
        7: "same as Hello world",
        8: f"same as {minted}",
        9: f"one slip away from the code {minted}",
        10: "more cells than there are headings",
    }
    assert list(found) == list(expected)
    assert all(expected[row] in cause for row, cause in found.items())


@pytest.mark.parametrize(
    "cell",
    ["1.23457E+11", "1,2E+15", "123456.0", "12-Mar-26", "Mar-2026", "3/12/2026", "2026-03-12"],
)
def test_a_code_that_a_spreadsheet_has_spoilt_is_refused_unless_it_is_marked(cell):
    assert "spreadsheet" in causes(f'code\n"{cell}"')[2]
    assert causes(f'code\n"#{cell}X"') == {}


@pytest.mark.parametrize("between", ["\n", "\t"])
def test_two_codes_in_one_cell_are_not_run_together(between):
    assert "a row of its own" in causes(f'code,note\n"SHOP-0001{between}SHOP-0002",')[2]


def test_a_workbooks_numbers_and_dates_are_refused():
    assert list(causes(workbook(["code"], [12345678], ["12345679"], [date(2026, 3, 1)]))) == [2, 4]


def test_several_columns_without_headings_are_not_guessed_at():
    with pytest.raises(Refusal, match="Which column has the codes"):
        causes("SHOP-0001,SHOP-0002")


def test_rows_above_a_heading_are_not_left_out_in_silence():
    [warning] = preview_codes(b"SHOP-AAA-111\ncode\nSHOP-CCC-333").warnings
    assert "SHOP-AAA-111" in warning


def test_the_preview_warns_of_odd_ones_out_and_of_short_codes():
    odd, short = preview_codes(b"123455\n00123456\n00123457\n00123458").warnings
    assert ("but not 123455" in odd, "can be guessed" in short) == (True, True)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"\n , \n", "no rows"),
        (b"code\n", "no rows"),
        (b'code\nSHOP-0001\n"SHOP-0002\nSHOP-0003', "Row 3 has a quote mark"),
        (picture(), "cannot be read"),
        (b"%PDF-1.7", "cannot be read"),
        (workbook(["code"])[:200], "cannot be read"),
        (b"SHOP-0001\n" * 100_001, "more than 100,000 rows"),
        (b"x" * (5 * 2**20 + 1), "larger than 5 MB"),
        (b"x" * 200_000, "Row 1"),
    ],
    ids=lambda value: repr(value[:10]),  # A ZIP goes on with the time, which workers differ on.
)
def test_a_file_that_is_no_list_is_refused_with_the_reason(data, complaint):
    with pytest.raises(Refusal, match=complaint):
        preview_codes(data)


class TestAdmin:
    @pytest.fixture
    def preview(self, admin_client):
        def preview(text):
            page = admin_client.post("/admin/binder/batch/import/", {"file": upload(text)}).text
            link = re.search(r'href="([^"]+code_list=(\w+))"', page)
            return page, link and (html.unescape(link[1]), link[2])

        return preview

    @pytest.fixture
    def save(self, admin_client, card, event):
        def save(address, key):
            assert key in admin_client.get(address).text
            form = {"event": event.pk, "characters": [card.pk], "uses": 1, "code_list": key}
            return admin_client.post(address, form, follow=True).text

        return save

    def test_codes_are_previewed_then_saved_and_redeem_as_typed(self, preview, save, api):
        page, onward = preview(CLEAN)
        assert (CODES[0] in page, Batch.objects.count()) == (True, 0)
        assert "3 codes are imported" in save(*onward)
        assert api.post("/api/v1/redemptions/", {"code": "shop ooo1 ax"}).status_code == 201

    def test_one_bad_row_stops_them_all(self, preview):
        page, onward = preview(CLEAN + "<b>,")
        assert (onward, "&lt;b&gt;" in page, "needs at least 6" in page) == (None, True, True)

    def test_the_same_file_cannot_be_imported_twice_even_from_two_previews(self, preview, save):
        _, first = preview(CLEAN)
        _, second = preview(CLEAN + "ONE-MORE-CODE")
        save(*first)
        assert "Nothing was saved" in save(*second)
        assert (Batch.objects.count(), Code.objects.count()) == (1, 3)
        assert "reads the same" in preview(CLEAN)[0]

    def test_a_preview_that_has_lapsed_saves_nothing(self, save):
        key = "0" * 32
        assert "lapsed" in save(f"/admin/binder/batch/add/?kind=imported&code_list={key}", key)
        assert not Batch.objects.exists()
