"""An organizer's preview says how it read a list, and reads it another way without the file."""

from pathlib import Path

import pytest

from tests.support.files import upload
from tests.support.list_choices import choose
from tests.support.organizer_forms import as_shown, entrants_of

pytestmark = pytest.mark.usefixtures("in_2030")

MISREAD = Path(__file__).parents[3] / "cases" / "misread"


@pytest.fixture
def cup(own_cup):
    return own_cup()


@pytest.fixture
def preview(organizer_client, cup):
    return lambda name: organizer_client.post(
        entrants_of(cup, "import/"), {"file": upload((MISREAD / name).read_bytes())}
    )


def newcomers(page):
    return [walk_up.name for walk_up in page.context["preview"].newcomers.values()]


def test_accents_are_asked_about_before_anybody_can_be_added(organizer_client, cup, preview):
    page = preview("old-mac.csv")
    assert ("Mac Roman: Renée Épée" in page.text, "sealed" in as_shown(page)) == (True, False)
    page = choose(organizer_client, page, encoding="Mac Roman")
    organizer_client.post(entrants_of(cup, "import/"), {"sealed": as_shown(page)["sealed"]})
    assert [one.name for one in cup.entrants.all()] == ["Renée Épée", "Jörg Müller", "Zoë Fleuret"]


def test_the_columns_are_shown_and_the_addresses_follow_the_names(organizer_client, preview):
    page = preview("purchaser-and-holder.csv")
    shown = ["Ticket Holder Name (", "Ticket Holder Email Address (", "Order Status (", "Unicode"]
    assert all(f"<dd>{words}" in page.text for words in shown)
    page = choose(organizer_client, page, name="Purchaser Name")
    assert (newcomers(page), "<dd>Purchaser Email" in page.text) == (["Hob Buckler"], True)


def test_another_sheet_forgets_the_columns_that_were_chosen(organizer_client, preview):
    page = preview("notes-first.xlsx")
    assert "<dd>Entrants (" in page.text
    page = choose(organizer_client, page, name="Email")
    assert "has no names" in page.text
    assert newcomers(choose(organizer_client, page, sheet="Notes"))[0] == "Bring the banner"


def test_a_pasted_list_stays_in_its_box_after_an_answer(organizer_client, cup):
    pasted = "Wren\tBuckler\nTam\tRicasso"
    page = organizer_client.post(entrants_of(cup, "import/"), {"pasted": pasted})
    page = choose(organizer_client, page, name="Column A + Column B")
    assert newcomers(page) == ["Wren Buckler", "Tam Ricasso"]
    assert page.context["form"]["pasted"].value() == pasted
