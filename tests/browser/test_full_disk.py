import pytest
from playwright.sync_api import expect

from fmsf_site.core.outages import NOT_SAVED
from tests.support import write_failures
from tests.support.browser_actions import PHONE, press

pytestmark = pytest.mark.own_services


def is_from_the_courier(response):
    return response.request.headers.get("accept") == "application/json"


def test_a_phone_says_what_was_not_saved_and_keeps_it_for_later(browser, tmp_path):
    with write_failures.site_on("", tmp_path) as site:
        props = write_failures.furnish(site.start())
        phone = browser.new_context(base_url=site.url, **PHONE)
        phone.add_cookies([{"name": "sessionid", "value": props.session, "url": site.url}])
        code, desk, admin = (phone.new_page() for _ in range(3))
        code.goto(f"/r/{props.codes[0]}")
        code.evaluate("navigator.serviceWorker.ready")
        code.reload()
        desk.goto(props.entrants)
        admin.goto("/admin/binder/cardset/add/")
        admin.get_by_label("Name").fill("Rogues")
        admin.get_by_label("Slug").fill("rogues")

        with write_failures.full_disk(site):
            press(desk, "Check everybody in")
            expect(desk.get_by_role("alert")).to_have_text(NOT_SAVED)
            press(admin, "Save")
            expect(admin.get_by_role("heading")).to_have_text("The site could not save that")
            with code.expect_response(is_from_the_courier) as second_try:
                code.locator("main form button").first.click()
            assert second_try.value.status == 503
            expect(code.locator("#pouch")).to_contain_text("is saved on this phone")

        expect(code.locator("#pouch")).to_contain_text("Your saved code gave you Archer")
        press(admin, "Send it again")
        expect(admin.locator(".messagelist")).to_contain_text("“Rogues” was added")
        press(desk, "Check everybody in")
        expect(desk.locator("#ticks")).to_contain_text("1 checked in")
        expect(desk.get_by_role("alert")).to_have_count(0)
