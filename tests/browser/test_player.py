import pytest
from playwright.sync_api import expect

from tests.support import stacked_decks
from tests.support.browser_actions import (
    DESKTOP,
    assert_fits_the_screen,
    match_id,
    play_to_the_end,
    press,
    seq_of,
    sign_up,
    stack_deck,
    take_turn,
    tap,
)


def open_table(page, *, seats=2, window="None", sudden_death=False):
    page.goto("/play/")
    page.get_by_role("radio", name=str(seats), exact=True).check()
    page.get_by_text("More", exact=True).click()
    page.get_by_role("radio", name=window).check()
    page.get_by_label("Settle a tie").set_checked(sudden_death)
    press(page, "Open the table")
    return match_id(page)


def cards_in_hand(page):
    expect(page.locator("#hand fight-card").first).to_be_visible()
    return [card.get_attribute("card") for card in page.locator("#hand fight-card").all()]


@pytest.fixture
def duel(site, visitor):
    """Robin and Marian at a table with a stacked deck. Robin leads."""

    def start(setup, **table):
        robin, marian = visitor(), visitor()
        sign_up(robin, "Robin")
        sign_up(marian, "Marian")
        match = open_table(robin, **table)
        marian.goto(robin.url)
        press(marian, "Take a seat")
        expect(robin.locator("#table")).to_be_visible()
        stack_deck(site, match, setup)
        for page in (robin, marian):
            page.reload()
        return robin, marian

    return start


def test_two_browsers_play_a_whole_match_through_a_reload_and_a_killed_server(site, visitor):
    robin, marian = visitor(), visitor(DESKTOP)
    sign_up(robin, "Robin")
    sign_up(marian, "Marian")
    open_table(robin, sudden_death=True)
    marian.goto("/play/")
    marian.get_by_role("link", name="Robin").click()
    press(marian, "Take a seat")

    assert seq_of(robin) == seq_of(marian) == 0
    take_turn(robin if robin.locator(".prompt.yours").count() else marian)
    expect(robin.locator("#table")).to_have_attribute("data-seq", "1")
    hand = cards_in_hand(robin)
    robin.reload()
    assert (cards_in_hand(robin), seq_of(robin)) == (hand, 1)

    site.kill()
    expect(marian.get_by_role("alert")).to_contain_text("connection is lost")
    site.start()
    for page in (robin, marian):
        expect(page.locator("#trouble")).to_be_hidden()
    assert (cards_in_hand(robin), seq_of(robin)) == (hand, 1)

    verdicts = (play_to_the_end(robin, marian), marian.locator("#fight h2").inner_text())
    assert verdicts in [("You win!", "Robin wins!"), ("Marian wins!", "You win!")]


def test_one_visitor_alone_plays_a_table_of_eight_on_a_phone(visitor):
    robin = visitor()
    sign_up(robin, "Robin")
    open_table(robin, seats=8)
    press(robin, "Add a bot")
    expect(robin.get_by_text("easy bot")).to_have_count(1)
    press(robin, "Start with bots")
    expect(robin.locator(".seat")).to_have_count(8)
    assert_fits_the_screen(robin)
    play_to_the_end(robin)
    expect(robin.locator("#prompt")).to_contain_text("The match is over")


def test_the_table_shows_whose_move_what_is_live_what_answers_it_and_what_happened(duel):
    robin, marian = duel(
        stacked_decks.setup(
            "high/side wild press-low low/low side/side",
            "low/high grapple side/low diagonal/low side/side",
        )
    )
    expect(robin.locator("#prompt h2")).to_have_text("Your move: strike!")
    expect(marian.locator("#prompt h2")).to_have_text("Robin\u2019s lead")
    tap(robin, "wild")
    press(robin, "Diagonal")
    press(robin, "High")
    press(robin, "Strike High")

    expect(marian.locator("#prompt h2")).to_have_text("Your move: block High")
    expect(marian.locator("#fight")).to_contain_text("High strikefrom Robin at you")
    expect(marian.locator("#story li").first).to_have_text("Robin strikes High at you.")
    expect(marian.locator("#hand .use")).to_have_text(["Block", "Grapple", "", "", ""])

    tap(robin, "press-low")  # Out of turn.
    press(robin, "Press now")
    expect(marian.locator("#prompt h2")).to_have_text("Your move: block Low twice")
    tap(marian, "side/low")
    tap(marian, "diagonal/low")
    press(marian, "Diagonal")
    press(marian, "Block, and strike Diagonal")

    expect(robin.locator("#prompt")).to_contain_text("No Diagonal shield, so yield.")
    robin.get_by_role("button", name="Yield the point").dblclick(delay=60)
    expect(marian.locator("#fight h2")).to_have_text("You score!")
    tap(robin, "low/low")
    press(robin, "Discard 1 card")
    expect(marian.locator("#story li").first).to_have_text("Robin discards 1 card.")
    expect(marian.locator("#prompt h2")).to_have_text("Your move: strike!")


def test_two_armed_presses_meet_in_the_next_window_and_throws_decide(duel):
    robin, marian = duel(
        stacked_decks.setup(
            "high/side press-low low/low side/side wild",
            "press-high low/high side/low diagonal/low side/side",
        ),
        window="3 s",
    )
    for page, card in [(robin, "press-low"), (marian, "press-high")]:
        tap(page, card)
        press(page, "Arm it for the next turn")
        press(page, "Arm the Press")
        expect(page.locator("#prompt")).to_contain_text("is armed")
    press(marian, "Disarm my Press")
    expect(marian.locator("#hand")).not_to_contain_text("Armed")
    tap(marian, "press-high")
    press(marian, "Arm it for the next turn")
    press(marian, "Arm the Press")
    expect(marian.locator("#hand")).to_contain_text("Armed")
    marian.reload()
    expect(marian.locator("#prompt")).to_contain_text("Your Press at Robin is armed.")
    tap(robin, "high/side")
    press(robin, "Strike High")

    expect(marian.locator("#window")).to_be_visible()
    expect(marian.locator("#story")).to_contain_text("Presses clash!")
    expect(robin.locator("#story")).to_contain_text("Presses clash!")
    kept = ["press-low" in cards_in_hand(robin), "press-high" in cards_in_hand(marian)]
    assert sorted(kept) == [False, True]
    for page in (robin, marian):
        expect(page.locator("#hand")).not_to_contain_text("Armed")


def test_a_tie_leads_both_players_on_to_sudden_death(duel):
    setup, moves = stacked_decks.tied_game()
    pages = duel(setup, sudden_death=True)
    for seq, move in enumerate(moves):
        page = pages[move["seat"]]
        expect(page.locator("#table")).to_have_attribute("data-seq", str(seq))
        for card in move.get("cards", [move["card"]] if "card" in move else []):
            tap(page, card)
        if page.locator("[data-line]").count():
            page.locator(f"[data-line={move['line']}]").click()
        page.locator("#move-0").click()

    expect(pages[0].locator("#fight h2")).to_have_text("A tie!")
    assert play_to_the_end(*pages) in ("You win!", "Marian wins!")
    assert sorted(pages[0].locator(".score").all_inner_texts()) == ["0", "1"]


def test_a_visitor_who_asks_for_a_bot_gets_one_fight_however_often_they_tap(visitor):
    robin = visitor()
    robin.goto("/play/")
    robin.get_by_role("button", name="Fight a bot").dblclick()
    expect(robin.locator("#hand fight-card").first).to_be_visible()
    press(robin, "Rules")
    press(robin, "Back to your table")
    robin.get_by_text("Give up", exact=True).click()
    expect(robin.get_by_role("button", name="Yes, give up")).to_be_hidden()
    press(robin, "Call it off")
    expect(robin.locator("#fight")).to_contain_text("You left before making a move.")
    robin.goto("/")
    expect(robin.get_by_text("Your table")).to_have_count(0)
