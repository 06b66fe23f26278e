"""An organizer with only a phone, from being given the role to a full tent."""

import io
from datetime import UTC, datetime, timedelta

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser_actions import (
    PHONE,
    assert_fits_the_screen,
    become_owner,
    fill_in_account,
    press,
    sign_up,
)
from tests.support.page_tour import Tour


def scan(page):
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot(full_page=True))))
    return code.text


def unfold(page, heading):
    page.get_by_role("heading", name=heading).click()


def test_an_organizer_sets_up_a_tent_event_and_fills_it(site, visitor):
    tour = Tour()
    owner, olive, robin = (visitor(PHONE | {"reduced_motion": "reduce"}) for _ in range(3))
    become_owner(owner, site)
    sign_up(olive, "Olive")
    owner.goto("/admin/accounts/user/")
    press(owner, "Olive")
    press(owner, "Make an organizer")
    expect(owner.get_by_text("Olive can now set up")).to_be_visible()

    olive.goto("/admin/")
    press(olive, "Set up a tournament")
    assert_fits_the_screen(olive)
    olive.get_by_role("link", name="Paper event in a tent").click()
    olive.get_by_label("Name").fill("Tent Cup")
    olive.get_by_label("Time zone").select_option("UTC")
    start = datetime.now(UTC) + timedelta(minutes=25)
    olive.get_by_label("Starts at").fill(f"{start:%Y-%m-%dT%H:%M}")
    olive.get_by_label("Players you expect").fill("40")
    expect(olive.locator(".estimate")).to_contain_text("With 40 players: 6 rounds. Allow 1 hour.")
    unfold(olive, "Who plays")
    olive.get_by_label("Check-in, in minutes").fill("30")
    unfold(olive, "Points and tie-breaks")
    expect(olive.get_by_label("2nd tie-break")).to_be_hidden()
    olive.get_by_label("1st tie-break").select_option("buchholz")
    olive.get_by_label("2nd tie-break").select_option("scored")
    assert_fits_the_screen(olive)
    press(olive, "Save")

    press(olive, "Add a list")
    olive.get_by_label("Paste or type a list").fill("Name,Club\nAnn,Salle\nBo,\nAnn,Salle\nCy,")
    press(olive, "Show the preview")
    tour.look(olive, once="text=Row 4: Ann is in row 2 already.")
    press(olive, "Add them")
    tick = olive.get_by_role("button", name="Here: Bo")
    tick.click()
    expect(tick).to_have_attribute("aria-pressed", "true")
    expect(tick).to_be_focused()
    tour.look(olive)

    press(olive, "Check-in sign")
    tour.look(olive, once="text=Where should the sign lead?")
    press(olive, "This computer only")
    tour.look(olive, once=".qr-code")
    robin.goto(scan(olive))
    press(robin, "Sign up")
    fill_in_account(robin, "Robin")
    tour.look(robin, once="text=You have not registered yet")
    press(robin, "Register and check in")
    tour.look(robin, once="text=You are checked in")

    press(olive, "Entrants")
    olive.get_by_role("link", name="Ann").click()
    tour.look(olive, once=".claim-slip")
    owner.goto(scan(olive))
    tour.look(owner, once="text=Are you Ann")
    press(owner, "Yes, that is me")
    expect(owner.get_by_text("The entry of Ann is yours.")).to_be_visible()
    tour.visit(
        olive, *(f"/admin/entrants/tent-cup/{page}" for page in ["add/", "claims/?links=none"])
    )
    assert not tour.faults, "\n\n".join(tour.faults)
