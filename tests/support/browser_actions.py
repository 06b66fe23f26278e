"""What people do in a browser, by the words that they see."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.site import PASSWORD, eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def press(page, words):
    button = page.get_by_role("button", name=words, exact=True)
    button.or_(page.get_by_role("link", name=words, exact=True)).first.click()


def fill_in_account(page, name, button="Sign up"):
    """Returns the recovery code."""
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name=button).click()
    code = page.locator("#recovery-code").inner_text()
    press(page, "I have saved it")
    return code


def sign_up(page, name):
    page.goto("/accounts/signup/")
    return fill_in_account(page, name)


def become_owner(page, site):
    page.goto(site.printed(r"(/setup/\S+)"))
    fill_in_account(page, "Owner", "Become the owner")
    expect(page.get_by_role("heading", name="Backstage")).to_be_visible()


def choose_event(page, name):
    """Choose by name alone, though the admin's list adds the event's days."""
    events = page.get_by_label("Event:")
    events.select_option(events.get_by_role("option", name=name).get_attribute("value"))


def seq_of(page):
    return int(page.locator("#table[data-seq]").get_attribute("data-seq"))


def tap(page, card):
    page.locator(f"#hand button[aria-pressed=false]:has([card='{card}'])").first.click()


def take_turn(page):
    """Tap lit cards until a button offers to play them, as a newcomer would."""
    seq = seq_of(page)
    if "swap cards" not in page.locator("#prompt").inner_text():
        for use in ["Strike", "Block", "Grapple", "Press"]:
            cards = page.locator("#hand .usable").filter(has=page.locator(f".use:text-is('{use}')"))
            if cards.count():
                cards.first.click()
                if "second shield" in page.locator("#prompt").inner_text():
                    cards.nth(1).click()
                break
    page.locator("#move-0").click()
    eventually(lambda: seq_of(page) > seq)


def pick(page, name):
    """Put a Character into play, once it is this player's pick."""
    expect(page.locator("#prompt")).to_contain_text("Your pick")
    page.locator("#picker button").filter(has_text=name).click()
    press(page, f"Pick {name}")
    expect(page.locator("#story")).to_contain_text(f"You pick {name}.")


@contextmanager
def fast_animations(*pages):
    """Run the pages' animations 50 times as fast. Drawing them is most of a long game's cost."""
    sessions = [page.context.new_cdp_session(page) for page in pages]
    for session in sessions:
        session.send("Animation.enable")  # Or the rate would not outlast the page.
        session.send("Animation.setPlaybackRate", {"playbackRate": 50})
    yield
    for session in sessions:
        session.send("Animation.disable")  # Detaching could undo Playwright's own emulation.


def play_to_the_end(*pages):
    """Play for everybody, through any sudden death. Returns the first page's verdict."""
    onward = "a.button:text-is('On to sudden death')"

    def step():
        for page in pages:
            if not page.locator(f".prompt.yours, {onward}, #afterwards:visible").count():
                continue
            if page.locator(onward).count():
                press(page, "On to sudden death")
                expect(page.get_by_role("heading", level=1)).to_have_text("Sudden death")
            elif page.locator(".prompt.yours").count():
                take_turn(page)
            elif all(each.locator("#afterwards").is_visible() for each in pages):
                return True
        return False

    with fast_animations(*pages):
        eventually(step, seconds=240)
    return pages[0].locator("#fight h2").inner_text()


def assert_fits_the_screen(page):
    page.wait_for_load_state()  # Half loaded, it is laid out for a desktop.
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], (
        page.url
    )


def match_id(page):
    page.wait_for_url(re.compile("/matches/"))
    return page.url.split("/")[-2]


def stack_deck(site, match, setup):
    """Swap the shuffle of a match that nobody has moved in, and restart so that it is read."""
    site.kill()
    site.shell(
        f"Match.objects.filter(pk={match!r}).update(setup={setup!r}, due_at=None, "
        "first_lead={'seat': 0, 'by': 'lots'})"
    )
    site.start()
