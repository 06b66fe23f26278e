"""A match on a bad connection. The player never has to do anything about it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support import stacked_decks
from tests.support.axe import assert_accessible
from tests.support.browser_actions import press, stack_deck, tap
from tests.support.signed_in_users import SignedInUsers
from tests.support.site import eventually
from tests.support.sockets import Player, open_match, play
from tests.support.weak_signal import WeakSignal

HANDS = (
    "high/side high/low high/low low/low press-low",
    "low/high side/high side/high press-high side/side",
)


@pytest.fixture
def regulars(site, visitor):
    return SignedInUsers(site, visitor, "Robin", "Marian")


@pytest.fixture
def match(site, regulars):
    match = regulars.seat("Robin", "Marian")
    stack_deck(site, match, stacked_decks.setup(*HANDS))
    return match


@pytest.fixture
def signal(site):
    with WeakSignal(site) as signal:
        yield signal


def strike(page):
    tap(page, "high/side")
    press(page, "Strike High")


def block(player, card):
    player.reach(1)
    player.send(next(move for move in player.view["moves"] if move.get("cards") == [card]))


def test_a_move_made_offline_is_played_on_coming_back_or_the_player_is_told(regulars, match):
    robin = regulars.page("Robin", match)
    with regulars.socket("Marian", match) as marian:
        robin.context.set_offline(True)
        expect(robin.get_by_role("alert")).to_contain_text("The connection is lost.")
        strike(robin)
        expect(robin.get_by_role("alert")).to_contain_text("Your move goes as soon as it is back.")
        assert_accessible(robin)
        assert regulars.view(match)["seq"] == 0
        robin.context.set_offline(False)
        block(marian, "low/high")
        expect(robin.locator("#prompt h2")).to_have_text("Your move: block Low")
        expect(robin.locator("#trouble")).to_be_hidden()

        robin.context.set_offline(True)
        tap(robin, "high/low")
        press(robin, "Block, and strike High")
        marian.reach(2)
        marian.send(marian.option("press"))
        marian.reach(3)
        robin.context.set_offline(False)
        expect(robin.get_by_role("alert")).to_contain_text("your move was not played")
        expect(robin.locator("#fight h2")).to_have_text("High Press")
        expect(robin.locator("#hand [card='high/low']")).to_have_count(2)


def test_a_dead_connection_is_shown_and_reopened_and_each_move_is_played_once(
    regulars, match, signal
):
    robin = regulars.page("Robin", match, through=signal)
    with regulars.socket("Marian", match) as marian:
        signal.loses = {"up", "down"}  # The move never arrives, and no handshake is answered.
        opened = []
        robin.on("websocket", lambda socket: opened.append(socket))
        strike(robin)
        expect(robin.get_by_role("alert")).to_contain_text("The connection is lost.")
        eventually(lambda: robin.title() and len(opened) > 1)
        signal.loses = set()
        block(marian, "low/high")
        expect(robin.locator("#prompt h2")).to_have_text("Your move: block Low")

        signal.loses = {"down"}  # This one arrives, but word of that is lost.
        tap(robin, "high/low")
        press(robin, "Block, and strike High")
        marian.reach(3)
        expect(robin.get_by_role("alert")).to_contain_text("The connection is lost.")
        signal.loses = set()
        expect(robin.locator("#table")).to_have_attribute("data-seq", "3")
        assert robin.locator("#trouble").is_hidden()
        expect(robin.locator("#hand [card='high/low']")).to_have_count(1)


def test_a_phone_that_slept_through_a_move_shows_it_on_waking(regulars, match, signal):
    robin = regulars.page("Robin", match, through=signal)
    with regulars.socket("Marian", match) as marian:
        strike(robin)
        expect(robin.locator("#prompt h2")).to_have_text("Marian\u2019s move")
        phone = robin.context.new_cdp_session(robin)
        phone.send("Page.setWebLifecycleState", {"state": "frozen"})
        signal.loses = {"up", "down"}
        block(marian, "low/high")
        marian.reach(2)
        eventually(lambda: signal.has_lost(b'"seq":2'))
        signal.loses = set()
        phone.send("Page.setWebLifecycleState", {"state": "active"})
        expect(robin.locator("#prompt h2")).to_have_text("Your move: block Low")
        expect(robin.locator("#trouble")).to_be_hidden()


def test_a_tab_past_the_limit_is_told_why_and_gets_in_once_there_is_room(regulars, match, settings):
    robin = regulars.page(None, match)
    regulars.sign_in(robin, "Robin")
    others = [regulars.socket("Robin", match) for _ in range(settings.FMSF_SOCKETS_PER_USER)]
    robin.clock.install()
    robin.reload()
    expect(robin.get_by_role("alert")).to_contain_text("Close some tabs.")
    for other in others:
        other.socket.close()
    eventually(lambda: robin.clock.fast_forward("01:00") or robin.locator("#hand button").count())
    expect(robin.locator("#trouble")).to_be_hidden()


def test_a_page_keeps_saying_that_it_is_there_while_views_pour_in(site, visitor):
    site.kill()
    site.env["FMSF_BOT_PACE"] = "0.5"
    [token] = site.start().make_users("Robin")
    match = open_match(site, [token], bots=7)
    page = visitor()
    with Player(site, match, token) as robin, ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play, [robin])
        try:
            with page.expect_websocket() as line:
                page.goto(f"/matches/{match}/")
            for _ in range(2):
                assert line.value.wait_for_event("framesent") == '{"type":"ping"}'
            assert not playing.done()
        finally:
            site.post(f"matches/{match}/leave/", token)
            robin.socket.close()  # Leaving is no move, so the thread would go on waiting for one.
