import pytest
from playwright.sync_api import expect

from tests.support.browser_actions import (
    DESKTOP,
    assert_fits_the_screen,
    match_id,
    press,
    sign_up,
    stack_deck,
)
from tests.support.fencing_bouts import LEVEL_AT_TIME, PUBLISHED_EXAMPLE, stacked
from tests.support.fencing_browser import fence_to_the_end, take_go, tap_card, tap_move

PASSES = [{"seat": 1, "do": "pass"}, {"seat": 0, "do": "pass"}]


@pytest.fixture
def bout(site, visitor):
    """Robin on the left, with a phone, and Marian on the right."""

    def start(setup=None, *, sudden_death=False):
        robin, marian = visitor(), visitor(DESKTOP)
        sign_up(robin, "Robin")
        sign_up(marian, "Marian")
        robin.goto("/play/?game=fencing")
        press(robin, "Fence a friend")
        expect(robin.get_by_label("Private")).to_be_checked()
        robin.get_by_label("Your deck").select_option(index=1)
        robin.get_by_text("More", exact=True).click()
        robin.get_by_label("Settle a tie").set_checked(sudden_death)
        press(robin, "Open the table")
        match = match_id(robin)
        marian.goto(robin.url)
        marian.get_by_label("Your deck").select_option(index=2)
        press(marian, "Take a seat")
        for page in (robin, marian):
            expect(page.locator("#piste")).to_contain_text("En garde!")
        if setup:
            stack_deck(site, match, setup)
            robin.reload()
            marian.reload()
        return robin, marian

    return start


def fence(pages, moves, *, after=0):
    for seq, move in enumerate(moves, start=after):
        page = pages[move["seat"]]
        expect(page.locator("#table")).to_have_attribute("data-seq", str(seq))
        tap_move(page, move)


def lies_on(page, place):
    return page.locator(f"li:has(> ol > li > #laid-{place}) > .laid").get_attribute("data-place")


def test_two_browsers_fence_a_whole_bout(bout):
    robin, marian = bout()
    take_go(robin if robin.locator(".prompt.yours").count() else marian)
    expect(robin.locator("#table")).to_have_attribute("data-seq", "1")
    hand = robin.locator("#hand").inner_text()
    robin.reload()
    expect(robin.locator("#hand")).to_have_text(hand, use_inner_text=True)

    fence_to_the_end(robin, marian)
    verdicts = tuple(page.locator(".result h2").inner_text() for page in (robin, marian))
    assert verdicts in [("You win!", "Robin wins!"), ("Marian wins!", "You win!"), ("A draw!",) * 2]
    assert robin.locator(".score").all_inner_texts() == marian.locator(".score").all_inner_texts()


def test_the_published_example_can_be_followed_on_a_phone(bout, visitor):
    robin, marian = pages = bout(stacked())
    onlooker = visitor()
    onlooker.goto(robin.url)
    expect(robin.locator("#piste")).to_contain_text(
        "You start: your bottom card, Lunge, comes before Marian\u2019s Parry"
    )
    fence(pages, PUBLISHED_EXAMPLE[:6])
    expect(robin.locator(".forecast h3")).to_have_text("If both pass now: Touch for Marian")
    robin.locator("#hand .idle").first.click()
    expect(robin.get_by_role("dialog")).to_contain_text("Opens only. An attack.")
    press(robin, "Back to the bout")

    fence(pages, PUBLISHED_EXAMPLE[6:], after=6)
    expect(robin.locator(".forecast h3")).to_have_text("If both pass now: Yellow card for Marian")
    assert [lies_on(robin, place) for place in range(1, 8)] == list("0123254")
    assert [robin.locator(f"#laid-{place} .fate").inner_text() for place in range(8)] == [
        "cancelled by 2",
        "stands",
        "stands, no touch",
        "cancelled by 5",
        "stands",
        "cancelled by 7",
        "stands",
        "stands",
    ]

    fence(pages, [*PASSES, {"seat": 1, "do": "play", "card": "lunge"}], after=9)
    expect(marian.locator(".laid")).to_have_count(1)
    expect(robin.locator("#carry-on")).to_be_visible()  # Marian's Lunge has not hidden the call.
    expect(robin.locator(".call")).to_contain_text("yellow card for your opponent")
    expect(onlooker.locator("#story")).to_contain_text("yellow card for Marian")
    expect(robin.locator(".score")).to_have_text(["0", "0"])
    expect(robin.locator("#fencer-1").get_by_role("img", name="One penalty")).to_be_visible()
    press(robin, "Carry on")
    expect(robin.locator(".forecast h3")).to_have_text("If both pass now: Touch for Marian")
    expect(onlooker.locator(".laid")).to_have_count(1)
    expect(onlooker.locator("#hand button")).to_have_count(0)


def test_nine_cards_and_all_else_are_in_sight_at_once_on_a_phone(bout):
    robin, _ = pages = bout(stacked())
    ninth = {"seat": 1, "do": "play", "card": "director-didnt-hear", "on": 7}
    fence(pages, [*PUBLISHED_EXAMPLE, ninth])
    expect(robin.locator(".laid")).to_have_count(9)
    for part in robin.locator(".laid, .forecast, .fencer, #director, #hand, #actions").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert_fits_the_screen(robin)

    robin.locator("#laid-7").tap()
    cards = robin.get_by_role("dialog").locator("figure")
    expect(cards).to_have_count(9)
    for aimed_at in (6, 7, 8):
        expect(cards.nth(aimed_at)).to_be_in_viewport()


def test_a_level_bout_leads_on_to_sudden_death(bout):
    robin, marian = pages = bout(stacked(), sudden_death=True)
    press(robin, "Discard cards instead")
    for name in ("Lunge", "Hit Director", "Swearing", "Swearing", "Parry"):
        tap_card(robin, name)
    press(robin, "Discard 4 cards")
    expect(marian.locator("#prompt")).to_contain_text("Robin discards 4 cards.")
    fence(pages, [{**move, "seat": 1 - move["seat"]} for move in LEVEL_AT_TIME], after=1)

    for page in pages:
        expect(page.locator(".result")).to_contain_text("level at 0-0")
        press(page, "On to sudden death")
        expect(page.get_by_role("heading", level=1)).to_have_text("Sudden death")
    robin.get_by_text("Give up", exact=True).click()
    press(robin, "Yes, give up")
    expect(marian.locator(".result")).to_have_text("You win!Robin gives up.")


def test_a_visitor_finds_fencing_and_a_bot_from_the_home_page(visitor):
    robin = visitor()
    robin.goto("/")
    press(robin, "Play now")
    robin.locator(".game-tabs a").last.click()
    press(robin, "how to fence")
    expect(robin.get_by_text("the card texts are the site\u2019s own")).to_be_visible()
    assert_fits_the_screen(robin)
    press(robin, "Fence a bot")
    robin.locator("#director button").click()
    expect(robin.get_by_role("dialog").locator("fencing-card")).to_have_count(3)
    press(robin, "Back to the bout")

    first = match_id(robin)
    robin.get_by_text("Give up", exact=True).click()
    press(robin, "Call it off")
    press(robin, "Rematch")
    expect(robin.locator("#hand fencing-card").first).to_be_visible()
    assert match_id(robin) != first
