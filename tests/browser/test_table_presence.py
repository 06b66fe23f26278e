"""The people at a table: their clocks, their presence, what they say, and how they leave."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support import stacked_decks
from tests.support.axe import assert_accessible
from tests.support.browser_actions import (
    DESKTOP,
    assert_fits_the_screen,
    match_id,
    press,
    stack_deck,
    tap,
)
from tests.support.fencing_bouts import stacked
from tests.support.fencing_browser import tap_move
from tests.support.signed_in_users import SignedInUsers

FIRST_HAND = "wild press-low high/side low/low side/side"
PLAIN_HAND = "high/low low/high side/low low/side side/high"


@pytest.fixture
def regulars(site, visitor):
    return SignedInUsers(site, visitor, "Robin", "Marian", "Bartholomew")


def say(page, phrase):
    page.get_by_label("Say something").click()
    press(page, phrase)


def assert_all_in_sight(page):
    assert page.evaluate("scrollY") == 0
    for part in page.locator(".seat, .clock, #fight, #hand button, #actions button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_fits_the_screen(page)


def test_eight_seats_with_clocks_and_every_choice_fit_a_small_phone(site, regulars):
    match = regulars.seat("Robin", "Marian", "Bartholomew", bots=5, clock=600)
    deck = stacked_decks.stacked(FIRST_HAND, *[PLAIN_HAND] * 7)
    stack_deck(site, match, {"seats": 8, "first": 0, "deck": deck})
    robin = regulars.page("Robin", match)
    expect(robin.locator(".standing")).to_have_text(["here", "away", "away", *["easy bot"] * 5])
    expect(robin.get_by_role("timer", name="10 minutes left")).to_have_count(8)
    hand = robin.locator("#hand").bounding_box()

    for card, buttons in [("press-low", 7 + 1), ("wild", 4 + 7)]:
        tap(robin, card)
        expect(robin.locator("#actions button")).to_have_count(buttons)
        assert_all_in_sight(robin)
        assert robin.locator("#hand").bounding_box() == hand
    assert_accessible(robin)
    press(robin, "Strike High at Marian")
    expect(robin.locator("#story li").first).to_have_text("You strike High at Marian.")

    with regulars.socket("Marian", match) as marian:
        marian.send(marian.option("yield"))
        marian.reach(2)
    regulars.post("Marian", f"matches/{match}/leave/")
    expect(robin.get_by_role("log")).to_contain_text("Marian has given up. A bot plays on")
    expect(robin.locator("[data-seat='1'] .standing")).to_have_text("easy bot")

    robin.get_by_label("Table menu").click()
    assert_accessible(robin)
    robin.get_by_role("link", name="Block or report Bartholomew").click()
    expect(robin.get_by_role("heading", level=1)).to_contain_text("Bartholomew")


def test_fencers_talk_before_a_spectator_and_play_again(site, regulars):
    match = regulars.seat("Robin", "Marian", game="fencing", clock=600)
    stack_deck(site, match, stacked())
    robin = regulars.page("Robin", match)
    expect(robin.locator("#fencer-1 .standing")).to_have_text("away")
    marian, onlooker = regulars.page("Marian", match, DESKTOP), regulars.page(None, match)
    expect(robin.locator("#fencer-1 .standing")).to_have_text("here")
    expect(robin.locator("#occasion")).to_have_text("1 watching")
    expect(onlooker.get_by_label("Say something")).to_have_count(0)

    say(marian, "Good luck!")
    expect(robin.locator("#bubble-1")).to_have_text("Good luck!")
    expect(robin.get_by_role("log")).to_contain_text("Marian says: Good luck!")
    robin.get_by_label("Table menu").click()
    robin.get_by_label("Show what others say").uncheck()
    say(marian, "Oops!")
    expect(onlooker.get_by_role("log")).to_contain_text("Marian says: Oops!")
    say(robin, "Hello!")
    expect(robin.get_by_role("log")).to_contain_text("You say: Hello!")
    expect(robin.get_by_role("log")).not_to_contain_text("Oops!")

    tap_move(robin, {"do": "play", "card": "lunge"})
    expect(onlooker.locator(".forecast p")).to_contain_text("touch for Robin")
    expect(onlooker.locator("#laid-0 small")).to_have_text("Robin")
    expect(onlooker.locator("#hand button")).to_have_count(0)
    expect(onlooker.locator("#fencer-1 .clock.running")).to_have_text(re.compile(r"9:\d\d"))
    for page in (robin, marian, onlooker):
        assert_accessible(page)

    robin.get_by_text("Give up", exact=True).click()
    expect(robin.get_by_role("button", name="Call it off")).to_be_hidden()
    expect(robin.locator("#price")).to_have_text("If you give up, your opponent wins.")
    press(robin, "Yes, give up")
    expect(onlooker.locator(".result")).to_have_text("Marian wins!Robin gives up.")
    expect(onlooker.get_by_role("button", name="Rematch")).to_have_count(0)
    press(marian, "Rematch")
    expect(robin.locator("#rematch-asked")).to_be_visible()
    assert_accessible(robin)
    press(robin, "Rematch")
    for page in (robin, marian):
        expect(page.locator("#piste")).to_contain_text("En garde!")
    assert match_id(robin) == match_id(marian) != match

    robin.get_by_text("Give up", exact=True).click()
    assert_accessible(robin)
    press(robin, "Call it off")
    expect(marian.locator(".result")).to_have_text(
        "Called offRobin left before making a move. The match does not count."
    )


def test_a_clock_runs_low_and_out(site, regulars):
    match = regulars.seat("Robin", "Marian", clock=10)
    stack_deck(site, match, stacked_decks.setup(FIRST_HAND, PLAIN_HAND))
    marian = regulars.page("Marian", match)
    with regulars.socket("Robin", match) as robin:
        robin.send(robin.option("strike"))
        with regulars.socket("Marian", match) as other_tab:
            other_tab.reach(1)
            other_tab.send(other_tab.option("yield"))
        expect(marian).to_have_title(re.compile("^Hurry!"))
        expect(marian.locator("#fight")).to_contain_text("Robin wins!You run out of time.")
    expect(marian.locator("[data-clock='1'].low")).to_have_text("0:00")
    expect(marian.get_by_role("log")).to_contain_text(re.compile(r"You have \d+ seconds? left"))
    assert_accessible(marian)
    press(marian, "Replay")
    marian.wait_for_url("**/replay/")


def test_a_clock_that_has_stopped_says_so_and_runs_again(site, regulars):
    match = regulars.seat("Robin", "Marian", clock=600)
    stack_deck(site, match, stacked_decks.setup(FIRST_HAND, PLAIN_HAND))
    marian = regulars.page("Marian", match)
    with regulars.socket("Robin", match) as robin:
        robin.send(robin.option("strike"))
        expect(marian.locator(".clock.running")).to_have_count(1)
    expect(marian.locator("#idle")).to_have_text(
        "Your clock is stopped while nobody else is connected."
    )
    expect(marian.locator(".clock.running")).to_have_count(0)
    assert_all_in_sight(marian)
    with regulars.socket("Robin", match):
        expect(marian.locator(".clock.running")).to_have_count(1)
        expect(marian.locator("#idle")).to_be_hidden()


def test_a_player_who_was_away_is_warned_and_can_take_their_seat_back(site, regulars, settings):
    match = regulars.seat("Robin", "Marian", "Bartholomew")
    stack_deck(site, match, stacked_decks.setup(FIRST_HAND, PLAIN_HAND, PLAIN_HAND))
    with ExitStack() as stack:  # A first point, after which Robin is awaited again.
        names = ("Robin", "Marian", "Bartholomew")
        players = [stack.enter_context(regulars.socket(name, match)) for name in names]
        moves = [(0, "strike"), (1, "yield"), (1, "discard"), (2, "discard")]
        for seq, (seat, action) in enumerate(moves):
            players[seat].reach(seq)
            players[seat].send(players[seat].option(action))
        assert players[0].reach(len(moves))["awaited"] == [0]
    robin, marian = regulars.page("Robin", match), regulars.page("Marian", match)

    def backdate_turn(seconds):
        site.shell(
            "from datetime import timedelta; from django.utils.timezone import now\n"
            f"began = now() - timedelta(seconds={seconds})\n"
            "Contact.objects.create(began_at=began, heard_at=now())\n"
            "Match.objects.update(turn_began_at=began, due_at=now())"
        )

    backdate_turn(settings.FMSF_IDLE_LIMIT - 30)
    expect(robin.locator("#idle")).to_contain_text("or a bot takes your seat")
    expect(marian.locator("#idle")).to_contain_text(re.compile(r"Robin has \d+ seconds? left"))
    backdate_turn(settings.FMSF_IDLE_LIMIT + 1)
    expect(robin.locator("#prompt")).to_contain_text("A bot is playing for you.")
    expect(marian.get_by_role("log")).to_contain_text("Robin has been away too long.")
    assert_accessible(robin)
    press(robin, "Take my seat back")
    expect(robin.locator("#hand button").first).to_be_visible()
    expect(marian.get_by_role("log")).to_contain_text("Robin is back.")
