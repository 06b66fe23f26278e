import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.browser_actions import DESKTOP, assert_fits_the_screen, match_id, press


def at_the_table(*pages):
    for page in pages:
        expect(page.locator("#hand fight-card").first).to_be_visible()
    [match] = {match_id(page) for page in pages}
    return match


def test_two_visitors_are_paired_though_one_dozes_off_and_play_again(site, visitor):
    robin, marian = visitor(), visitor(DESKTOP)
    robin.goto("/play/")
    press(robin, "Find an opponent")
    expect(robin.get_by_role("button", name="Play a bot")).to_be_visible()
    assert_fits_the_screen(robin)
    assert_accessible(robin)

    own_table = robin.url
    robin.goto("/rules/")
    site.shell(
        "from datetime import timedelta; from django.utils import timezone; "
        "Match.objects.update(attended_at=timezone.now() - timedelta(seconds=30))"
    )
    marian.goto("/play/")
    press(marian, "Find an opponent")
    expect(marian.get_by_role("heading", level=1)).to_have_text("Looking for an opponent")
    robin.goto(own_table)
    first = at_the_table(robin, marian)

    robin.get_by_text("Give up", exact=True).click()
    press(robin, "Call it off")
    press(robin, "Rematch")
    expect(robin.locator("[data-expected]")).to_have_text("Here")
    expect(marian.locator("#rematch-asked")).to_be_visible()
    press(robin, "Leave")
    expect(marian.locator("#rematch-asked")).to_be_hidden()
    expect(marian.locator("body")).not_to_contain_text("on offer")

    robin.goto(f"/matches/{first}/")
    press(robin, "Rematch")
    press(marian, "New game")
    expect(robin.get_by_text("Somebody has left the table")).to_be_visible()
    marian.goto(f"/matches/{first}/")
    press(marian, "No, thanks")
    expect(robin.get_by_role("heading", level=1)).to_have_text("No rematch this time")

    for page in (robin, marian):
        page.goto(f"/matches/{first}/")
    press(robin, "Rematch")
    expect(robin.locator("#seats")).to_contain_text("Waiting for")
    expect(marian.locator("#rematch-asked")).to_be_visible()
    press(marian, "Rematch")
    marian.wait_for_url(robin.url)
    assert at_the_table(robin, marian) != first


def test_the_lobby_is_live_and_a_private_table_is_reached_by_its_qr_code(visitor):
    robin, marian = visitor(), visitor()
    marian.goto("/play/")
    marian.get_by_text("More", exact=True).click()
    marian.get_by_role("radio", name="5 min").check()
    robin.goto("/play/")
    robin.get_by_text("More", exact=True).click()
    robin.get_by_role("radio", name="2 min").check()
    press(robin, "Open the table")
    expect(marian.locator("#open-tables")).to_contain_text("1 of 2 seats taken · 2 min + 3 s")
    expect(marian.get_by_role("radio", name="5 min")).to_be_focused()
    press(robin, "Leave")
    expect(marian.locator("#open-tables")).to_contain_text("Nobody is waiting")

    press(robin, "Find another")
    robin.get_by_role("radio", name="3", exact=True).check()
    robin.get_by_label("Private").check()
    press(robin, "Open the table")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(robin.locator("#qr").screenshot())))
    robin.locator("#bot-2").focus()
    marian.goto(code.text)
    press(marian, "Take a seat")
    expect(robin.locator(".presence")).to_have_text(["Here", "Here"])
    expect(robin.locator("#bot-2")).to_be_focused()
    assert_fits_the_screen(robin)
    assert_accessible(robin)

    marian.context.set_offline(True)
    expect(marian.get_by_role("alert")).to_contain_text("connection is lost")
    marian.context.set_offline(False)
    expect(marian.locator("#trouble")).to_be_hidden()
    marian.goto("/play/")
    expect(robin.locator(".presence")).to_have_text(["Here", "Away"])
    press(robin, "Start with bots")
    expect(marian.locator("#my-matches")).to_contain_text("Under way")
    marian.locator("#my-matches a").click()
    at_the_table(robin, marian)
