"""Every page that a player sees, on a phone, in both themes, and with text twice the size."""

import io
import json
import socket
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser_actions import PHONE, pick, press
from tests.support.page_tour import Tour, routes_of_the_site
from tests.support.site import PASSWORD, ROOT

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
SOOT = "rgb(28, 22, 17)"

NOT_VISITED = {
    "It is not a page": [
        "healthz",
        "metrics",
        "favicon.ico",
        "manifest.webmanifest",
        "service-worker.js",
        "logo/<slug:key>/<str:name>",
        r"^theme/(?P<colour>[0-9a-f]{6})-(?P<version>\w+)\.css$",
        "events.ics",
        "events/<slug:slug>.ics",
        "binder/export.csv",
        "booth/<slug:key>/codes.json",
        "pictures/<slug:digest>.webp",
        "pictures/small/<slug:digest>.webp",
        "pictures/<slug:digest>.jpg",
        "fencing/decks/<slug:key>/cards.pdf",
        "tournaments/<slug:slug>/export/<slug:form>/",
    ],
    "It is a part of a page that is visited": [
        "play/lists/",
        "my-table/notice/",
        "matches/<slug:match_id>/characters/",
    ],
    "test_paper_event.py checks it in the same way, with a tournament under way": [
        "tournaments/<slug:slug>/tables/<int:table_id>/report/",
        "tournaments/<slug:slug>/leave/",
    ],
    "test_two_factor.py checks it in the same way, as one of the staff": [
        "accounts/two-step/",
        "accounts/login/second-step/",
    ],
    "It acts, or not, and redirects": [
        "accounts/move/",
        "accounts/new-name/",
        "accounts/tokens/<int:token_id>/revoke/",
        "cards/<slug:slug>/wish/",
        "cards/<slug:slug>/paper/",
        "leaderboard/collectors/join/",
        "redeem/waiting/",
        "play/quick/",
        *(
            f"matches/<slug:match_id>/{verb}/"
            for verb in ["join", "bots", "leave", "abort", "come-back", "rematch", "decline"]
        ),
        "fencing/decks/new/",
        *(f"fencing/decks/<slug:key>/{verb}/" for verb in ["copy", "share", "delete"]),
        *(f"tournaments/<slug:slug>/{verb}/" for verb in ["register", "withdraw"]),
        "tournaments/<slug:slug>/tables/<int:table_id>/answer/",
    ],
    "It comes with allauth, and nothing on this site leads to it": [
        "accounts/confirm-email/",
        r"accounts/confirm-email/(?P<key>[-:\w]+)/$",
        "accounts/login/code/confirm/",
        "accounts/reauthenticate/code/",
        "accounts/reauthenticate/code/confirm/",
        "accounts/password/set/",
        "accounts/password/reset/key/done/",
        "accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
    ],
}


@pytest.fixture
def site(browser, new_site):
    """With mail, so that its pages can be seen. None is sent."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        new_site.env["FMSF_SMTP_URL"] = f"smtp://127.0.0.1:{held.getsockname()[1]}"
        yield new_site.start()


def test_no_page_has_a_serious_fault(site, visitor):
    seed_pages = (ROOT / "tests/support/seed_pages.py").read_text(encoding="utf-8")
    keys = SimpleNamespace(**json.loads(site.shell(seed_pages)))
    tour, fan = Tour(), visitor(STILL_PHONE)
    fan.context.add_cookies([{"name": "sessionid", "value": keys.session, "url": site.url}])

    sit_at_tables(tour, fan, keys)  # First, before their clocks run out.
    look_around(tour, visitor(STILL_PHONE), site, keys)
    go_from_guest_to_fan(tour, visitor(STILL_PHONE), keys)
    for errand in [collect, build_a_deck, mind_the_account]:
        errand(tour, fan, keys)

    assert not tour.faults, "\n\n".join(tour.faults)
    excused = {route for routes in NOT_VISITED.values() for route in routes}
    assert set(routes_of_the_site()) - tour.routes == excused, "Visit a new page, or say why not."


def test_the_site_follows_the_keyboard_and_the_phones_settings(site, visitor):
    page = visitor(STILL_PHONE | {"color_scheme": "dark"})
    page.goto("/rules/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_css("outline-style", "solid")

    expect(page.locator("body")).to_have_css("color", "rgb(243, 232, 208)")
    expect(page.locator(".character-face").first).to_have_css("color", SOOT)
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", SOOT)
    page.emulate_media(media="screen")

    page.goto("/play/")
    press(page, "Find an opponent")
    expect(page.locator("#qr")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    screen = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    # Not every camera reads a code that is light on dark.
    assert [code.text for code in zxingcpp.read_barcodes(screen, try_invert=False)] == [page.url]
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate("document.getAnimations().length") > 0


def look_around(tour, page, site, keys):
    tour.visit(page, "/", "/play/", "/rules/", "/rules/?game=fencing", "/fencing/cards/")
    tour.visit(page, "/play/bot/", "/play/bot/?game=fencing", "/events/", "/redeem/")
    tour.visit(page, "/tournaments/", "/tournaments/demo-cup/", "/tournaments/demo-foil/")
    swiss, pools = "/tournaments/demo-swiss/", "/tournaments/demo-pools/"
    tour.visit(page, swiss, f"{swiss}?tab=standings", f"{swiss}?tab=players", f"{swiss}screen/")
    tour.visit(page, f"{pools}?tab=pools", f"{pools}print/pools/")
    tour.visit(page, "/leaderboard/collectors/", "/tournaments/demo-cup/leaderboard/")
    tour.visit(page, "/privacy/", "/leaderboard/", f"/binder/shared/{keys.binder}/")
    tour.visit(page, f"/matches/{keys.open_table}/", site.printed(r"(/setup/\S+)"))
    tour.visit(page, "/accounts/inactive/", "/offline/", f"/R/{keys.code}/")
    tour.visit(page, "/accounts/password/reset/", "/accounts/password/reset/done/")
    tour.visit(page, "/accounts/password/reset/key/1-spent/", keys.reset)
    tour.visit(page, "/setup/spent/", status=410)
    tour.visit(page, "/nowhere/", status=404)
    for html in keys.error_pages:
        page.set_content(html)
        tour.look(page)

    for match in (keys.finished, keys.finished_bout):
        page.goto(f"/matches/{match}/replay/")
        press(page, "Last move")
        tour.look(page)
    for key in (keys.booth, keys.stage):
        page.goto(f"/booth/{key}/")
        tour.look(page, once="#count:not(:empty)")

    page.goto("/accounts/login/")
    send(page, "Sign in", {"Name": "Robin", "Password": "a guess"})
    tour.look(page, once=".error")
    page.goto("/accounts/forgot/")
    for field in page.locator("main .field input").all():
        field.fill("guess")
    press(page, "Change my password")
    tour.look(page, once=".errorlist, .error")
    page.goto(f"/r/{keys.code}")
    page.context.clear_cookies()
    press(page, "Reveal my card")
    tour.look(page, once="h1:text('needs cookies')")


def go_from_guest_to_fan(tour, page, keys):
    for game in ("fmsf", "fencing"):
        tour.visit(page, f"/learn/?game={game}")
        press(page, "Start the lesson")
        tour.look(page, once="#table[data-seq]")
    page.goto("/play/")
    press(page, "Find an opponent")
    tour.look(page, once="#waiting")
    tour.visit(page, "/", "/binder/", "/accounts/", "/accounts/logout/")
    page.goto("/trades/")
    tour.look(page)

    tour.visit(page, f"/r/{keys.code}")
    press(page, "Reveal my card")
    tour.look(page, once=".flip")
    press(page, "Move to another browser")
    tour.look(page, once="#link")
    tour.visit(page, f"/accounts/move/{keys.guest_link}/")
    tour.visit(page, "/accounts/move/spent/", status=410)

    page.goto("/accounts/signup/")
    send(page, "Sign up", {"Name": "Robin", "Password": "short"})
    tour.look(page, once=".errorlist")
    send(page, "Sign up", {"Name": "Tuck", "Password": PASSWORD})
    tour.look(page, once="#recovery-code")


def sit_at_tables(tour, page, keys):
    for match in (keys.melee, keys.bout, keys.finished, keys.cast):
        page.goto(f"/matches/{match}/")
        tour.look(page, once="#table[data-seq]")
    pick(page, "The Crimson Duellist")
    tour.look(page)
    tour.visit(page, "/play/", "/play/?game=fencing", f"/matches/{keys.own_table}/")
    tour.visit(page, f"/players/{keys.robin}/", f"/players/{keys.marian}/actions/")
    tour.visit(page, "/tournaments/demo-open/", "/tournaments/demo-foil/")
    tour.visit(page, "/tournaments/demo-foil/check-in/", "/claim/", "/claim/MISTYPED/")


def collect(tour, page, keys):
    tour.visit(page, "/binder/", "/binder/sharing/", "/cards/demo-queen/", "/trades/")
    tour.visit(page, "/cards/", "/performers/the-demo-troupe/")
    tour.visit(page, f"/trades/{keys.trade}/", "/trades/new/?with=Marian of the Greenwood")

    tour.visit(page, f"/redeem/waiting/{keys.ticket}/")

    page.goto("/redeem/")
    send(page, "Reveal my card", {"Your code": "no such word"})
    tour.look(page, once=".errorlist")

    for rows, outcome in [
        (b"name,count\nNobody,1", ".error"),
        (b"name,count\nThe Wise Fool,2", ".sheet"),
        (b"name,number\nThe Wise Fool,2", ".list-choices fieldset"),
    ]:
        page.goto("/binder/import/")
        file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": rows}
        page.locator("[type=file]").set_input_files(file)
        press(page, "Show the preview")
        tour.look(page, once=outcome)


def build_a_deck(tour, page, keys):
    draft = f"/fencing/decks/{keys.draft}/"
    tour.visit(page, "/fencing/decks/", draft, f"{draft}build/")
    page.goto("/fencing/decks/paste/")
    send(page, "Make the deck", {"The list": "3 Teacup"})
    tour.look(page, once=".error")


def mind_the_account(tour, page, keys):
    tour.visit(page, "/accounts/", "/accounts/password/change/", "/accounts/email/")
    send(page, "Go on", {"Password": PASSWORD})
    tour.look(page, once="[type=email]")
    tour.visit(page, "/accounts/recovery-code/new/", "/accounts/data/", "/accounts/delete/")
    page.goto("/accounts/tokens/")
    send(page, "Make a token", {"What it is for": "My bot", "Your password": PASSWORD})
    tour.look(page, once="#token")
    tour.visit(page, "/accounts/tokens/")
    tour.visit(page, "/admin/", status=403)


def send(page, button, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)
    page.locator("main").get_by_role("button", name=button).click()
