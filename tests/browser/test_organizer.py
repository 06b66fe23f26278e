from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.browser_actions import DESKTOP, become_owner, play_to_the_end, press, sign_up
from tests.support.site import eventually

ZONE = "Asia/Tokyo"


def set_start(organizer, from_now):
    start = datetime.now(ZoneInfo(ZONE)) + from_now
    organizer.get_by_label("Starts at").fill(f"{start:%Y-%m-%dT%H:%M}")
    press(organizer, "Save and continue editing")
    expect(organizer.locator(".messagelist .success")).to_be_visible()


def test_celery_runs_a_bracket_from_its_start_time_to_the_leaderboard(site, visitor):
    organizer = visitor(DESKTOP)
    become_owner(organizer, site)
    press(organizer, "Set up a tournament")
    organizer.get_by_label("Name").press_sequentially("Harvest Cup")
    organizer.get_by_label("Time zone").select_option(ZONE)
    organizer.get_by_text("Running it", exact=True).click()
    organizer.get_by_label("Press window").fill("0")
    set_start(organizer, timedelta(hours=1))

    players = {name: visitor() for name in ["Robin", "Marian", "Tuck"]}
    for name, page in players.items():
        sign_up(page, name)
        page.get_by_role("link", name="Harvest Cup").click()
        press(page, "Register")
        expect(page.get_by_text("You are registered")).to_be_visible()
    onlooker = visitor(DESKTOP)
    onlooker.goto("/tournaments/harvest-cup/")
    expect(onlooker.get_by_role("heading", name="3 players")).to_be_visible()

    set_start(organizer, timedelta(0))
    expect(players["Robin"].get_by_text("You are through")).to_be_visible()  # The bye.

    def bout(first, second):
        for name in (first, second):
            press(players[name], "Go to your table")
        verdict = play_to_the_end(players[first], players[second])
        for name in (first, second):
            press(players[name], "Back to the tournament")
        return (first, second) if verdict == "You win!" else (second, first)

    finalist, loser = bout("Marian", "Tuck")
    expect(players[loser].get_by_text("You are out")).to_be_visible()
    champion, _ = bout("Robin", finalist)

    expect(onlooker.locator(".champion")).to_have_text(f"Champion {champion}")
    eventually(lambda: "Robin" in site.get("/leaderboard/").text)
    press(onlooker, "See the leaderboard")
    expect(onlooker.locator(".standings tbody th")).to_have_count(3)
    expect(onlooker.locator(".standings tbody th").first).to_have_text(champion)
