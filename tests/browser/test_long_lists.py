"""On a phone, with more players and cards than a page holds."""

from playwright.sync_api import expect

from tests.support.browser_actions import PHONE, become_owner, press
from tests.support.page_tour import Tour

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
FIELD = """
from django.utils import timezone
from tournaments.services.advance import start_now
cup = Tournament.objects.create(
    name="Grand Cup", slug="grand", starts_at=timezone.now() + timezone.timedelta(hours=1),
    online=False, unattended=False, system="swiss", seeding="organizer",
)
for number in range(1, 120):
    cup.entrants.create(name=f"Squire {number:03}", rank=number)
cup.entrants.create(user=User.objects.get(username="Owner"), rank=120)
start_now(tournament_id=cup.pk)
"""
CARDS = """
User.objects.create_user("Bo")
owner = User.objects.get(username="Owner")
for name in [*(f"Knight {number:02}" for number in range(30)), "Zoë"]:
    card = Character.objects.create(name=name, slug=f"card-{Character.objects.count()}")
    Copy.objects.create(owner=owner, character=card, occasion="A cup")
"""


def test_a_player_and_an_organizer_find_their_way_in_a_large_field(site, visitor):
    tour, page = Tour(), visitor(STILL_PHONE)
    become_owner(page, site)
    site.shell(FIELD)
    tour.visit(page, "/tournaments/grand/", "/tournaments/grand/?tab=standings")
    expect(page.locator(".placed tbody").first).to_contain_text("Owner")
    page.get_by_label("Name or club").fill("squire 077")
    press(page, "Find")
    expect(page.get_by_role("heading", name="Squire 077")).to_be_visible()

    tour.visit(page, "/admin/control/grand/")
    press(page, "More tables")
    expect(page.locator("#more-tables")).to_contain_text("Page 2 of 3")
    press(page, "More tables")
    tables = page.locator(".table-card")
    expect(tables).to_have_count(12)
    tables.first.locator(".winners a").first.click()
    press(page, "Confirm")
    expect(tables).to_have_count(11)
    site.shell("Tournament.objects.update(paused=True, version=99)")
    expect(page.locator("#next")).to_contain_text("Paused")
    expect(tables).to_have_count(11)
    page.get_by_label("Find a name or a table number").fill("squire")
    expect(tables.first).to_have_accessible_name("Table 1")
    assert tour.faults == []


def test_cards_stay_ticked_while_more_are_sought(site, visitor):
    tour, page = Tour(), visitor(STILL_PHONE)
    become_owner(page, site)
    site.shell(CARDS)
    tour.visit(page, "/trades/new/?with=Bo")
    page.get_by_label("Give Knight 00").check()
    press(page, "More cards")
    page.get_by_label("Give Knight 29").check()
    page.get_by_label("Find a card").fill("zoe")
    page.keyboard.press("Enter")
    expect(page.locator("#to_give label")).to_have_count(3)
    page.get_by_label("Give Zoë").check()
    tour.look(page)
    press(page, "Send the offer")
    page.goto("/trades/")
    expect(page.get_by_text("Give: Knight 00, Knight 29, Zoë")).to_be_visible()

    page.goto("/admin/binder/batch/add/")
    page.get_by_label("Knight 00").check()
    page.get_by_label("Find a name").fill("zoe")
    page.keyboard.press("Enter")
    expect(page.locator(".ticks label:visible")).to_have_text(["Knight 00", "Zoë"])
    assert tour.faults == []
