"""A visitor learns each game, tapping only what the coach points at."""

from playwright.sync_api import expect

from games.lessons.scripts import LESSONS
from tests.support.axe import assert_accessible
from tests.support.browser_actions import DESKTOP, assert_fits_the_screen, press, seq_of
from tests.support.site import eventually


def next_tap(page):
    """What the coach points at, or None once the lesson is over."""
    pointed, the_end = page.locator(".pointed"), page.locator("#afterwards:visible")
    expect(pointed.or_(the_end)).to_be_visible()
    return None if the_end.count() else pointed


def follow_the_coach(page, until=None, tap=lambda button: button.tap()):
    """Up to the end, or up to the step in which the coach says these words."""
    while button := next_tap(page):
        if until and until in page.locator("#coach").inner_text():
            return
        for part in (button, page.locator("#coach")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert_fits_the_screen(page)
        tap_once(button, tap)
    assert not until


def tap_once(button, tap):
    tapped = button.element_handle()
    tap(button)
    eventually(lambda: not tapped.evaluate("node => node.matches(':root .pointed')"))


def assert_has_won(page, game):
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(page.locator("#coach")).to_contain_text(LESSONS[game].farewell)
    expect(page.get_by_role("link", name="Sign up")).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)


def test_a_visitor_learns_the_sword_fight_on_a_phone_despite_slips(visitor):
    page = visitor()
    page.goto("/play/")
    press(page, "Learn by playing")
    expect(page.locator("#seats")).to_contain_text("bot")

    follow_the_coach(page, until="yield")
    assert_accessible(page)
    seq = seq_of(page)
    press(page, "Leave")
    press(page, "Learn by playing")
    assert seq_of(page) == seq

    follow_the_coach(page, until="swap")
    expect(page.get_by_role("button", name="Keep my cards")).to_have_count(0)
    page.locator("#hand button:not(.pointed)").last.tap()
    expect(page.locator("#coach")).to_contain_text("Not that one")

    follow_the_coach(page)
    assert_has_won(page, "fmsf")
    press(page, "Learn to fence")
    expect(page.locator("#coach")).to_contain_text("Lunge")


def test_a_visitor_learns_to_fence_on_a_phone_and_goes_on_to_a_real_bout(visitor):
    page = visitor()
    page.goto("/play/?game=fencing")
    press(page, "Learn by playing")

    follow_the_coach(page, until="Dirty Trick")
    page.reload()
    expect(page.locator("#coach")).to_contain_text("Dirty Trick")
    assert_accessible(page)

    follow_the_coach(page)
    assert_has_won(page, "fencing")
    press(page, "Play a real game against a bot")
    expect(page.get_by_role("heading", level=1)).to_have_text("First to five")
    expect(page.locator("#score-box")).to_contain_text("bot")


def test_the_coach_moves_the_focus_so_that_enter_alone_plays_a_lesson(visitor):
    def press_enter(button):
        expect(button).to_be_focused()
        expect(button).to_have_accessible_description(page.locator("#coach-hint").inner_text())
        page.keyboard.press("Enter")

    page = visitor(DESKTOP)
    page.goto("/rules/?game=fencing")
    press(page, "Learn by playing")
    follow_the_coach(page, until="Director", tap=press_enter)
    follow_the_coach(page, until="A Parry cancels", tap=press_enter)
    expect(page.locator("#narrator")).to_contain_text("A Parry cancels")
    expect(page.locator("#narrator")).not_to_contain_text("No card of yours")
    follow_the_coach(page, tap=press_enter)
    assert_has_won(page, "fencing")
