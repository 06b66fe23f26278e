"""From an empty site to a stranger's first card, all on phones."""

import zipfile
from datetime import UTC, datetime

import pypdfium2
import zxingcpp
from playwright.sync_api import expect

from bench import troupe
from tests.support.browser_actions import (
    assert_fits_the_screen,
    become_owner,
    fill_in_account,
    press,
)

ADDRESS = "https://cards.example.org"


class Owner:
    """Counts a tap for each button, link, field and file picker that is used."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *buttons):
        for words in buttons:
            assert_fits_the_screen(self.page)
            press(self.page, words)
            self.taps += 1

    def fill(self, label, text):
        self.page.get_by_role("textbox", name=label).fill(text)
        self.taps += 1

    def choose(self, label, files):
        self.page.get_by_label(label, exact=True).set_input_files(files)
        self.taps += 1


def test_an_owner_prints_a_season_and_a_stranger_keeps_a_card(site, visitor, tmp_path):
    folder = tmp_path / "troupe"
    cards = troupe.write_cards(folder, count=6, size=(500, 700))
    events = troupe.write_events(folder, datetime.now(UTC).date(), count=3)
    become_owner(page := visitor(), site)
    owner = Owner(page)

    owner.tap("Name the site")
    owner.fill("Name", "The Sample Troupe")
    owner.fill("Public address", ADDRESS)
    owner.tap("Save", "Import your cards")
    owner.choose("Spreadsheet", cards)
    owner.choose("Pictures", list((folder / "pictures").iterdir()))
    owner.tap("Show the preview", "Import these cards", "Import your events")
    owner.choose("Spreadsheet", events)
    owner.tap("Show the preview", "Import these events", "Mint a season", "Mint the season")
    with page.expect_download() as download:
        owner.tap("Download all, Letter")
    assert owner.taps == 16

    with zipfile.ZipFile(download.value.path()) as archive:
        names = sorted(archive.namelist())
        assert len(names) == 3
        sheet = pypdfium2.PdfDocument(archive.read(names[0]))[0]
    assert "The Sample Troupe" in sheet.get_textpage().get_text_range()
    link = zxingcpp.read_barcodes(sheet.render(150 / 72).to_pil())[0].text
    assert link.startswith(f"{ADDRESS}/r/")

    stranger = visitor()
    stranger.goto(link.removeprefix(ADDRESS))
    expect(stranger.get_by_role("button", name="Reveal my card")).to_be_in_viewport(ratio=1)
    press(stranger, "Reveal my card")
    expect(stranger.get_by_role("heading", name="It is yours!")).to_be_visible()
    face = stranger.locator(".character img")
    expect(face).not_to_have_js_property("naturalWidth", 0)
    picture = face.get_attribute("alt")

    fill_in_account(stranger, "Robin")
    press(stranger, "Open my binder")
    expect(stranger.get_by_role("link", name="Robin", exact=True)).to_be_visible()
    expect(stranger.locator(".pockets .character img").first).to_have_attribute("alt", picture)

    page.goto("/admin/")
    expect(page.locator(".checklist")).to_have_count(0)
    expect(page.locator(".owner-page")).to_contain_text(f"1 of {6 * 24}")  # Cards, slips.
