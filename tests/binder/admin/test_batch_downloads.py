"""A batch as CSV and as PDF slips."""

import csv
import io
import re
from datetime import date

import pypdfium2
import pytest
import zxingcpp

from binder.models.batches import Batch, Code
from binder.models.collections import Copy
from binder.models.log import Deed
from binder.services.batches import mint_batch
from binder.services.code_import import import_codes, preview_codes
from fmsf_site.core import codes
from tests.support.files import AWKWARD_NAMES

SITE = "https://cards.example.org"


@pytest.fixture(autouse=True)
def public_url(settings):
    settings.FMSF_PUBLIC_URL = SITE


@pytest.fixture
def slips(admin_client):
    def download(batch, **query):
        answer = admin_client.get(f"/admin/binder/batch/{batch.pk}/slips.pdf", query)
        return pypdfium2.PdfDocument(answer.content)

    return download


@pytest.fixture
def sheet(admin_client):
    def download(batch):
        data = admin_client.get(f"/admin/binder/batch/{batch.pk}/codes.csv").content
        return data, list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))

    return download


def scanned(page):
    """As a cheap printer would put it on paper: at 150 dots to the inch."""
    return {found.text for found in zxingcpp.read_barcodes(page.render(150 / 72).to_pil())}


def words_on(page):
    return page.get_textpage().get_text_range()


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_every_slip_scans_to_its_own_code_and_one_is_redeemed(slips, fan, card, event, paper, size):
    batch = mint_batch(event=event, characters=[card], count=13)
    Batch.objects.update(valid_through=date(2999, 5, 10))
    first, second = slips(batch, paper=paper)
    assert tuple(map(round, first.get_size())) == size
    links = scanned(first) | scanned(second)
    assert links == {f"{SITE}/r/{code}" for code in batch.codes.all()}

    [link] = scanned(second)
    for words in [link[-14:], "The Duellist", "Spring Faire", "cards.example.org", "May 10, 2999"]:
        assert words in words_on(second)
    assert "It is yours" in fan.post(link.removeprefix(SITE), follow=True).text
    assert Copy.objects.get().character == card


def test_a_large_batch_comes_in_parts_without_its_withdrawn_codes(
    slips, admin_client, card, event, settings
):
    settings.FMSF_SLIPS_PER_FILE = 3
    batch = mint_batch(event=event, characters=[card], count=5)
    *_, fourth, fifth = batch.codes.order_by("pk")
    Code.objects.filter(pk=fifth.pk).update(revoked=True)
    assert "Slips 4 to 5" in admin_client.get(f"/admin/binder/batch/{batch.pk}/change/").text
    assert scanned(slips(batch, part=2)[0]) == {f"{SITE}/r/{fourth}"}
    for query in [{"part": 3}, {"part": "x"}, {"paper": "papyrus"}]:
        assert (
            admin_client.get(f"/admin/binder/batch/{batch.pk}/slips.pdf", query).status_code == 404
        )


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_on_a_slip_and_in_the_csv(slips, sheet, make_card, event, name):
    event.name = name
    event.save()
    batch = mint_batch(event=event, characters=[make_card("odd", name=name)], count=1)
    assert words_on(slips(batch)[0]).count(" ".join(name.split())) == 2
    [row] = sheet(batch)[1]
    guarded = "'" + name.replace("|", "\\|") if name[0] in "=@+-" else name
    assert row["cards"] == row["event"] == guarded


def test_the_longest_texts_stay_on_their_slip(slips, make_card, event):
    event.name = "W" * 100
    event.save()
    batch = Batch.objects.create(event=event, kind="imported")
    batch.characters.add(make_card("wide", name="W" * 40))
    import_codes(batch=batch, spellings=["W" * 64])
    page = slips(batch)[0]
    text = page.get_textpage()
    assert max(text.get_charbox(n)[2] for n in range(text.count_chars())) < 612 / 2
    assert scanned(page) == {f"{SITE}/r/{'W' * 64}"}


def test_no_code_in_the_csv_is_a_number_or_a_date_to_a_spreadsheet(sheet, card, event):
    minted = mint_batch(event=event, characters=[card], count=200)
    for row in sheet(minted)[1]:
        assert re.fullmatch(r"[A-Z]\w{3}-\w{4}-\w{4}", row["code"])
        assert row["link"] == f"{SITE}/r/{row['code']}"

    risky = ["00123456", "123456789012345678", "123E456", "MARCH-2026", "2026-03-12", "=SUM-1234"]
    imported = Batch.objects.create(event=event, kind="imported")
    import_codes(batch=imported, spellings=[*risky, "SHOP-0001"])
    data, rows = sheet(imported)
    assert [row["code"] for row in rows] == [*(f"#{code}" for code in risky), "SHOP-0001"]
    assert [codes.normalise(row["code"]) for row in rows] == [
        code.text for code in imported.codes.order_by("pk")
    ]
    imported.codes.all().delete()
    assert preview_codes(data).spellings == [*risky, "SHOP-0001"]


@pytest.mark.parametrize("file", ["codes.csv", "slips.pdf"])
def test_a_download_needs_the_permission_and_is_logged(client, admin_client, make_user, mint, file):
    mint()
    path = f"/admin/binder/batch/{Batch.objects.get().pk}/{file}"
    client.force_login(make_user(is_staff=True))
    assert [who.get(path).status_code for who in (client, admin_client)] == [403, 200]
    assert Deed.objects.get(kind="downloaded").who == "admin"
