"""An organizer with a phone runs an event on paper, from the entry list to the prize."""

import json

from playwright.sync_api import expect

from tests.support.browser_actions import PHONE, become_owner, press, sign_up
from tests.support.page_tour import Tour

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
LIST = "Name;Club\nMarian;Sherwood\nTuck;Fountains\nZoë Scarlet;Sherwood\n".encode("cp1252")
SET_UP = """
import json
from django.utils import timezone
from fmsf_site.demo.sample_data import load_demo
load_demo()
cup = Tournament.objects.create(
    name="Tent Cup", slug="tent", starts_at=timezone.now() + timezone.timedelta(hours=1),
    online=False, unattended=False, system="swiss", planned_rounds=2, cut="single", cut_size=2,
)
print(json.dumps(cup.prizes.create(card=Character.objects.get(slug="demo-queen")).card.name))
"""


def sheet_of(page):
    return page.get_by_role("dialog")


def enter_win(page, name):
    """In two taps."""
    press(page, f"{name} won")
    sheet_of(page).get_by_role("button", name="Confirm").click()
    expect(page.locator(".notice.success")).to_contain_text(f"{name} beat")


def test_a_paper_event_runs_from_import_to_prize_with_a_correction(site, visitor):
    prize = json.loads(site.shell(SET_UP))
    tour, organizer, robin = Tour(), visitor(STILL_PHONE), visitor(STILL_PHONE)
    sign_up(robin, "Robin")
    robin.goto("/tournaments/tent/")
    press(robin, "Register")

    become_owner(organizer, site)
    organizer.goto("/admin/control/tent/")
    press(organizer, "Add or check in players")
    press(organizer, "Add a list")
    file = {"name": "entries.csv", "mimeType": "text/csv", "buffer": LIST}
    organizer.get_by_label("Or choose a file").set_input_files(file)
    press(organizer, "Show the preview")
    press(organizer, "Add them")
    press(organizer, "Control")
    press(organizer, "Start now")

    # Round 1. While the organizer types a score, Robin's report comes in behind the form.
    press(organizer, "Marian won")
    sheet_of(organizer).get_by_label("Marian", exact=True).fill("5")
    press(robin, "Report the result")
    robin.get_by_label("Robin won").check()
    tour.look(robin)
    press(robin, "Send my report")
    expect(organizer.locator("#late")).to_contain_text("Robin says Robin beat Tuck")
    sheet_of(organizer).get_by_label("Zoë Scarlet", exact=True).fill("5")
    tour.look(organizer)
    press(organizer, "Confirm")
    expect(organizer.get_by_role("alert")).to_contain_text("two cannot")
    expect(organizer.get_by_label("Marian", exact=True)).to_have_value("5")
    organizer.get_by_label("Zoë Scarlet", exact=True).fill("3")
    press(organizer, "Confirm")
    tour.look(organizer, once="#late .table-card")
    press(organizer, "Confirm the report")
    press(organizer, "Confirm")

    # Round 2, and a final for which the wrong name is tapped.
    press(organizer, "Pair round 2")
    expect(organizer.locator(".table-card")).to_have_count(2)
    organizer.get_by_role("searchbox").fill("zoe")
    expect(organizer.locator(".table-card")).to_have_count(1)
    enter_win(organizer, "Tuck")
    enter_win(organizer, "Robin")
    press(organizer, "Make the cut")
    tour.visit(robin, "/tournaments/tent/leave/")
    press(robin, "Stay")
    enter_win(organizer, "Marian")
    expect(organizer.locator("#next")).to_contain_text("First place: Marian")

    organizer.get_by_role("link", name="Marian beat Robin").click()
    organizer.get_by_label("Robin won").check()
    press(organizer, "See what changes")
    expect(organizer.get_by_text(f"Robin would get the prize {prize}.")).to_be_visible()
    tour.look(organizer)
    press(organizer, "Correct the result")
    expect(organizer.locator("#next")).to_contain_text("First place: Robin")
    expect(organizer.locator(".history")).to_contain_text("Owner corrected a result")

    robin.goto("/binder/")
    expect(robin.locator("li:not(.empty) > a").filter(has_text=prize)).to_be_visible()
    assert not tour.faults, "\n\n".join(tour.faults)
