"""Quick pairing's page as it comes and goes, and the deck that each way into a bout brings."""

from playwright.sync_api import expect

from games.rules.fencing.starter_decks import STARTER_DECKS
from tests.support.browser_actions import assert_fits_the_screen, match_id, press, sign_up
from tests.support.site import eventually


def status(page, match):
    return page.request.get(f"/api/v1/matches/{match}/").json()["status"]


def search(page):
    """Returns once the page's script has heard from the site."""
    page.goto("/play/")
    with page.expect_response(
        lambda it: "/play/quick/" in it.url and it.request.resource_type == "fetch"
    ):
        press(page, "Find an opponent")
    return match_id(page)


def test_leaving_the_search_in_any_way_leaves_the_queue_and_coming_back_rejoins_it(visitor):
    robin, marian = visitor(), visitor()
    table = search(robin)
    robin.go_back()
    eventually(lambda: status(marian, table) == "closed")
    expect(robin.locator("#my-matches a")).to_have_count(0)
    robin.go_forward()
    eventually(lambda: status(marian, table) == "open")

    # Playwright turns the back-forward cache off. These are the events of going into it, and out.
    robin.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    eventually(lambda: status(marian, table) == "closed")
    robin.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    with robin.expect_response(lambda it: "/play/quick/" in it.url):
        robin.evaluate("document.dispatchEvent(new Event('resume'))")
    assert status(marian, table) == "open"

    press(robin, "Rules")
    eventually(lambda: status(marian, table) == "closed")
    tab = robin.context.new_page()
    table = search(tab)
    tab.close(run_before_unload=True)
    eventually(lambda: status(marian, table) == "closed")
    assert status(marian, search(marian)) == "open"


def test_the_search_outlives_a_reload_and_a_short_sleep(visitor):
    robin, marian = visitor(), visitor()
    table = search(robin)
    with robin.expect_response(lambda it: "/play/quick/" in it.url):
        robin.reload()
    eventually(lambda: status(marian, table) == "open")
    phone = robin.context.new_cdp_session(robin)
    phone.send("Page.setWebLifecycleState", {"state": "frozen"})
    marian.goto("/play/")
    press(marian, "Find an opponent")
    assert match_id(marian) == table
    phone.send("Page.setWebLifecycleState", {"state": "active"})
    expect(robin.locator("#hand fight-card").first).to_be_visible()


def test_every_button_in_the_lobby_brings_the_deck_in_its_menu(site, visitor):
    fan, chosen = visitor(), []
    ways = [["Find an opponent"], ["Hard"], ["Fence a bot", "Start the bout"], ["Open the table"]]
    decks = list(STARTER_DECKS)[1:]
    for number, buttons in enumerate(ways):
        fan.goto("/play/?game=fencing")
        fan.get_by_label("Your deck").select_option(deck := decks[number % len(decks)])
        assert_fits_the_screen(fan)
        for button in buttons:
            press(fan, button)
        chosen.append(f"{match_id(fan)}:{deck}")
    seats = "Seat.objects.filter(bot='').order_by('pk')"
    assert site.shell(f"print(*(f'{{s.match_id}}:{{s.deck}}' for s in {seats}))").split() == chosen


def test_two_tabs_of_the_builder_keep_each_others_cards_and_say_so(visitor):
    first = visitor()
    sign_up(first, "Robin")
    first.goto("/fencing/decks/")
    press(first, "Start an empty deck")
    first.wait_for_url("**/build/")
    second = first.context.new_page()
    second.goto(first.url)

    def add(tab, card):
        tab.get_by_label(f"One more {card}", exact=True).click()
        expect(tab.locator("#saved")).to_have_text("Saved")

    add(first, "Lunge")
    add(first, "Lunge")
    expect(first.locator("#elsewhere")).to_be_hidden()
    add(second, "Parry")
    expect(second.locator("#copies-lunge")).to_have_value("2")
    add(second, "Lunge")
    expect(second.locator("#elsewhere")).to_contain_text("Kept from there: 2 Lunge.")
    expect(second.locator("#elsewhere")).to_be_in_viewport()
    assert_fits_the_screen(second)
    press(second, "OK")
    expect(second.locator("#elsewhere")).to_be_hidden()

    press(first, "Done")
    expect(first.get_by_text("Kept from there: 3 Lunge, 1 Parry.")).to_be_visible()
