"""The table without a pointer, without sight of it, and without motion."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import stacked_decks
from tests.support.axe import assert_accessible
from tests.support.browser_actions import DESKTOP, press, seq_of, stack_deck, tap
from tests.support.fencing_bouts import stacked
from tests.support.signed_in_users import SignedInUsers
from tests.support.site import eventually

SPY = """
window.noticed = { bells: 0, buzzes: 0, flights: [] };
navigator.vibrate = () => noticed.buzzes++;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { noticed.bells++; start.call(this, at); };
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const { classList, firstChild: face } = this;
  if (classList.contains("flight"))
    noticed.flights.push(face.getAttribute("card") ?? face.getAttribute("name") ?? "back");
  return animate.apply(this, how);
};
"""


@pytest.fixture
def regulars(site, visitor):
    return SignedInUsers(site, visitor, "Robin", "Marian")


def noticed(page, what):
    return page.evaluate(f"noticed.{what}")


def has_focus(page, selector):
    return page.evaluate("(selector) => document.activeElement.matches(selector)", selector)


def tab_to(page, selector):
    for _ in range(60):
        if has_focus(page, selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}.")


def press_on(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    tab_to(page, selector)
    page.keyboard.press("Enter")


def play_by_keyboard(page, take_turn, *, once_shown):
    def step():
        assert not has_focus(page, "body")
        if page.locator("#carry-on").count():
            press_on(page, "#carry-on")
        elif page.locator(once_shown).count():
            seq = seq_of(page)
            take_turn(page)
            eventually(lambda: seq_of(page) > seq or page.locator("#afterwards").is_visible())
        return page.locator("#afterwards").is_visible()

    page.keyboard.press("Tab")
    eventually(step, seconds=300)
    expect(page.get_by_role("log")).to_contain_text(re.compile("is over"))
    expect(page.locator("#afterwards")).to_be_focused()
    assert_accessible(page)


def test_a_sword_fight_with_characters_is_played_with_tab_and_enter_alone(regulars):
    def take_turn(page):
        prompt = page.locator("#prompt")
        if "Your pick" in prompt.inner_text():
            press_on(page, "#picker button:not(.needed)")
        elif "swap cards" not in prompt.inner_text() and page.locator("#hand .usable").count():
            press_on(page, "#hand .usable")
            if "second shield" in prompt.inner_text():
                shields = page.locator("#hand [aria-pressed=false]").filter(has_text="Block")
                press_on(page, "#" + shields.last.get_attribute("id"))
        press_on(page, "#move-0")

    robin = regulars.page("Robin", regulars.seat("Robin", bots=1, characters="starter"), DESKTOP)
    expect(robin.locator("#picker .character").first).to_be_visible()
    assert_accessible(robin)
    play_by_keyboard(robin, take_turn, once_shown=".prompt.yours")


def test_a_bout_is_fenced_with_the_shortcuts_alone(regulars):
    def take_turn(page):
        def confirm():
            expect(page.locator("#actions button").first).to_be_visible()
            page.keyboard.press("m")
            page.keyboard.press("Enter")

        if page.locator("#hand .usable").count():
            place = page.locator("#hand .usable").first.get_attribute("data-index")
            page.keyboard.press(str(int(place) + 1))
        elif "Your turn" in page.locator("#prompt").inner_text():
            confirm()
            for key in "123":
                page.keyboard.press(key)
        confirm()

    robin = regulars.page("Robin", regulars.seat("Robin", bots=1, game="fencing"), DESKTOP)
    assert_accessible(robin)
    robin.keyboard.press("?")
    expect(robin.get_by_text("Go to the pile")).to_be_visible()
    robin.keyboard.press("Escape")
    expect(robin.get_by_text("Go to the pile")).to_be_hidden()
    play_by_keyboard(robin, take_turn, once_shown="#move, #discarding")


def test_a_turn_is_signalled_told_and_shown_in_the_ways_that_are_switched_on(site, regulars):
    match = regulars.seat("Robin", "Marian")
    hands = [
        "high/side high/low high/low low/low low/low",
        "low/high low/high side/low side/low side/side",
    ]
    stack_deck(site, match, stacked_decks.setup(*hands))
    marian = regulars.page("Marian", match, script=SPY)
    told = marian.get_by_role("log").locator("p")
    marian.keyboard.press("s")
    expect(told.last).to_contain_text("Points: Robin 0, you 0. Your hand. 1: Low strike, High")
    assert marian.evaluate("noticed") == {"bells": 0, "buzzes": 0, "flights": []}

    with regulars.socket("Robin", match) as robin:
        robin.send({"do": "strike", "card": "high/side", "line": "high", "target": 1})
        expect(marian).to_have_title(re.compile("^Your turn!"))
        expect(told.last).to_have_text(
            "Robin strikes High at you. Your move: block High. Tap a card with a High shield."
        )
        eventually(lambda: noticed(marian, "bells"))
        assert (noticed(marian, "buzzes"), noticed(marian, "flights")) == (1, ["high/side"])

        marian.get_by_label("Table menu").click()
        for switch in ("Play a sound", "Vibrate", "Say so in the tab"):
            marian.get_by_label(switch).uncheck()
        expect(marian).to_have_title(re.compile("^At the table"))
        marian.emulate_media(reduced_motion="reduce")
        marian.reload()
        tap(marian, "low/high")
        press(marian, "Block, and strike Low")
        expect(told.last).to_have_text("You block and strike Low at Robin.")
        robin.reach(2)
        robin.send({"do": "block", "cards": ["high/low"], "line": "high", "target": 1})
        expect(marian.locator("#table")).to_have_attribute("data-seq", "3")
        assert marian.evaluate("noticed") == {"bells": 0, "buzzes": 0, "flights": []}
        assert marian.title().startswith("At the table")

    marian.emulate_media(reduced_motion="no-preference")
    press(marian, "Yield the point")
    expect(marian.locator("#fight h2")).to_have_text("Robin scores!")
    assert noticed(marian, "flights")[:3] == ["high/side", "low/high", "high/low"]
    expect(marian.locator(".flight")).to_have_count(0)


def test_a_fencer_is_signalled_alike_with_an_answer_and_without(site, regulars):
    signals = {}
    for hand in ("parry " * 7, "lunge " * 7):
        match = regulars.seat("Robin", "Marian", game="fencing")
        stack_deck(site, match, stacked(right=hand))
        marian = regulars.page("Marian", match, script=SPY)
        marian.keyboard.press("h")
        with regulars.socket("Robin", match) as robin:
            robin.send({"do": "play", "card": "lunge"})
        eventually(lambda page=marian: noticed(page, "bells"))
        can_answer = marian.locator("#hand .usable").count() > 0
        signals[can_answer] = (marian.evaluate("noticed"), marian.title())
    assert signals[True] == signals[False]
    assert signals[True][0]["flights"] == ["Lunge"]
