"""A tournament as its players and onlookers follow it, with no page ever reloaded."""

import re

from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.browser_actions import DESKTOP, PHONE, assert_fits_the_screen, press, sign_up

SCHEDULE = """
from datetime import UTC, datetime
cup = Tournament.objects.create(
    name="Fair Swiss", slug="cup", system="swiss", unattended=False, seeding="organizer",
    starts_at=datetime(2099, 7, 1, 15, tzinfo=UTC), time_zone="Europe/London", press_window=0)
for rank in range(1, 41):
    user = User.objects.filter(username={1: "Robin", 21: "Marian"}.get(rank)).first()
    cup.entrants.create(user=user, name="" if user else f"Walk-up {rank}", rank=rank)
"""
START = """
from tournaments.services.advance import start_now
start_now(tournament_id=Tournament.objects.get().pk)
"""
UPSET = """
from tournaments.services.results import enter
table = Table.objects.get(sides__entrant__name="Walk-up 30")
winner = table.sides.last().entrant_id
enter(tournament_id=table.tournament_id, table_id=table.pk, winners=[winner])
"""
NO_SHOW = """
from games.matches.decisions.timeouts import remove_no_shows
from games.matches.services.changes import begin_change, save
remove_no_shows(change := begin_change(Match.objects.get().pk))
save(change)
"""


def test_a_swiss_is_followed_on_a_phone_and_on_the_big_screen(site, visitor):
    robin = visitor()
    sign_up(robin, "Robin")
    site.make_users("Marian")
    site.shell(SCHEDULE)
    robin.goto("/rules/")
    robin.mouse.wheel(0, 900)
    onlooker = visitor(PHONE | {"timezone_id": "Asia/Tokyo", "locale": "en-GB"})
    onlooker.goto("/tournaments/cup/?tab=standings")
    expect(onlooker.locator("time")).to_have_text(re.compile(r"2 Jul 2099, 0?0:00"))

    site.shell(START)
    expect(robin.get_by_text("You play Marian online.")).to_be_in_viewport()
    assert_accessible(robin)
    press(robin, "Go to your table")
    expect(robin.locator("#idle")).to_have_text(re.compile(r"Waiting for Marian to come, \d+:\d\d"))
    expect(robin.locator("#calls .call")).to_have_count(0)

    row = onlooker.locator("tbody", has=onlooker.get_by_text("Walk-up 30", exact=True))
    row.locator("summary").click()
    expect(row.locator(".reason")).to_contain_text("shares the place with 39 others")
    onlooker.evaluate("scrollTo(0, 0)")
    site.shell(UPSET)
    expect(row.locator(".reason")).to_contain_text("Walk-up 30 is ahead of")
    expect(onlooker.locator("tbody").first).to_contain_text("Walk-up 30")
    expect(row.locator(".reason")).to_be_visible()
    expect(row.locator("summary")).to_be_focused()
    assert onlooker.evaluate("scrollY") == 0
    assert_fits_the_screen(onlooker)
    assert_accessible(onlooker)

    screen = visitor(DESKTOP)
    screen.clock.install()
    screen.goto("/tournaments/cup/screen/")
    expect(screen.locator("#count")).to_contain_text("1 of")
    last = screen.locator(".by-name li").last
    expect(last).not_to_be_in_viewport()
    screen.clock.fast_forward(10_000)
    press(screen, "Hold")
    expect(last).to_be_in_viewport()

    site.shell(NO_SHOW)
    expect(robin.get_by_text("Marian did not come in time.").first).to_be_visible()
    expect(robin.locator("#idle")).to_be_hidden()
    press(robin, "Back to the tournament")
    expect(robin.locator(".bout", has_text="Marian")).to_contain_text("By forfeit")
