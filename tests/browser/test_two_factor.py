import io
from urllib.parse import parse_qs, urlsplit

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser_actions import PHONE, become_owner, press
from tests.support.page_tour import Tour
from tests.support.site import PASSWORD
from tests.support.two_factor import app_code


def test_the_owner_scans_the_key_and_signs_in_with_a_spare_code(site, visitor):
    tour, page = Tour(), visitor(PHONE | {"color_scheme": "dark"})
    become_owner(page, site)
    press(page, "Two-step sign-in")
    tour.look(page, once="#app-key")
    screen = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    [scanned] = zxingcpp.read_barcodes(screen, try_invert=False)
    [key] = parse_qs(urlsplit(scanned.text).query)["secret"]

    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_label("Code from your app").fill(app_code(key, steps_ahead=1))
    press(page, "Turn it on")
    tour.look(page, once="#spare-codes")
    spare_code = page.locator("#spare-codes").inner_text().split()[0]

    page.context.clear_cookies()
    page.goto("/accounts/two-step/")
    page.get_by_label("Name", exact=True).fill("Owner")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    tour.look(page, once="h1:text('One more step')")
    page.get_by_label("Code from your app").fill(spare_code)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You have 9 spare codes left")).to_be_visible()
    tour.look(page)
    assert not tour.faults, "\n\n".join(tour.faults)
