"""The scripts of a season: the form's running total, and a booth's page left open overnight."""

from playwright.sync_api import expect

from tests.support.browser_actions import become_owner, press
from tests.support.site import eventually

TROUPE = """
from datetime import timedelta
from django.utils import timezone
from binder.models.performers import Performer
for name in ["Red", "Blue"]:
    Character.objects.create(name=f"{name} Knight", slug=name.lower(), performer=name)
red = Performer.objects.get(name="Red")
for week, name in enumerate(["Oak", "Elm"], 1):
    day = timezone.localdate() + timedelta(weeks=week)
    red.events.create(name=name, slug=name.lower(), first_day=day, last_day=day)
print(red.booth_key)
"""
BEGIN = """
from datetime import timedelta
event = Event.objects.get(slug="{}")
event.first_day -= timedelta(weeks={})
event.save()
"""


def test_the_total_follows_the_ticks_and_an_open_booth_follows_the_calendar(site, visitor):
    key, owner, booth = site.shell(TROUPE).strip(), visitor(), visitor()
    become_owner(owner, site)
    press(owner, "Mint a season")
    total = owner.locator("#total")
    expect(total).to_have_text("96 slips for 2 events, on about 8 pages.")
    owner.get_by_label("Only cards whose performer").check()
    owner.get_by_text("Events:").click()
    press(owner, "Tick none")
    expect(total).to_have_text("0 slips for 0 events.")
    press(owner, "Tick all")
    expect(total).to_contain_text("48 slips")
    press(owner, "Mint the season")
    expect(owner.get_by_text("48 slips are minted")).to_be_visible()

    def after_the_next_poll(selector, words):
        def has_changed():
            booth.clock.fast_forward(10_000)
            return words in booth.locator(selector).inner_text()

        eventually(has_changed)

    booth.clock.install()
    booth.goto(f"/booth/{key}/")
    expect(booth.locator("#status")).to_contain_text("The next is Oak")
    site.shell(BEGIN.format("elm", 2))
    after_the_next_poll("#event", "Elm")
    site.shell(BEGIN.format("oak", 1))
    after_the_next_poll("#event", "Oak")
    expect(booth.get_by_role("heading", name="Scan for your card")).to_be_visible()
    expect(booth.get_by_role("link", name="Switch to Elm")).to_be_visible()
    expect(booth.locator("#qr")).to_be_visible()
    code = booth.locator("#text").inner_text().replace("-", "")
    assert site.shell(f"print(Code.objects.get(text='{code}').batch.event)") == "Oak\n"
