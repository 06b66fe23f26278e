from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.browser_actions import (
    assert_fits_the_screen,
    fill_in_account,
    match_id,
    play_to_the_end,
    press,
)


def look_over(page):
    assert_fits_the_screen(page)
    assert_accessible(page)


def test_a_guests_first_game_through_to_sign_up(site, visitor):
    page = visitor()
    page.goto("/play/")
    press(page, "Fight a bot")
    match = match_id(page)
    play_to_the_end(page)

    page.goto(site.printed(r"(/r/\S+)"))
    press(page, "Reveal my card")
    expect(page.get_by_role("heading", name="It is yours!")).to_be_visible()
    page.get_by_role("link", name="(guest)").click()
    expect(page.get_by_role("main")).to_contain_text("and 1 card. Only this browser knows you.")
    look_over(page)
    press(page, "Sign out")
    expect(page.get_by_role("main")).to_contain_text("and 1 card for good")
    look_over(page)

    page.goto(f"/matches/{match}/")
    press(page, "Sign up to keep your matches")
    look_over(page)
    fill_in_account(page, "Robin")
    assert match_id(page) == match

    page.goto("/")
    press(page, "Robin")
    press(page, "Your matches and results")
    expect(page.locator(f"main a[href*='{match}']")).to_be_visible()
    page.goto("/binder/")
    expect(page.locator("#leaves")).to_contain_text("The Eager Squire")
    expect(page.get_by_role("main")).not_to_contain_text("guest")
