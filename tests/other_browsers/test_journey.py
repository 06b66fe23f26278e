"""One short visit in Firefox and in WebKit. Everything else is tested in Chromium."""

import re

import pytest

pytestmark = pytest.mark.slow

START_CUP = """
from datetime import UTC, datetime
from tournaments.services.advance import start_now
cup = Tournament.objects.create(
    name="Cup", slug="cup", unattended=False, seeding="organizer",
    starts_at=datetime(2099, 7, 1, tzinfo=UTC))
for rank, name in enumerate(["Robin", "Marian", "Tuck", "Scarlet"], 1):
    cup.entrants.create(name=name, rank=rank)
start_now(tournament_id=cup.pk)
"""
UPSET = """
from tournaments.services.results import enter
table = Table.objects.get(sides__entrant__name="Scarlet")
winner = table.sides.get(entrant__name="Scarlet").entrant_id
enter(tournament_id=table.tournament_id, table_id=table.pk, winners=[winner])
"""


def tap_towards_a_move(page):
    """Tap a lit card, or the button that offers to play it, as a newcomer would."""
    if not page.find(".prompt.yours"):
        return
    if page.find("#prompt", "second shield"):
        page.try_to_tap("#hand [aria-pressed=false]", "Block")
    elif page.find("#prompt", "swap cards") or page.find("#hand [aria-pressed=true]"):
        page.try_to_tap("#move-0")
    else:
        page.try_to_tap("#hand .usable" if page.find("#hand .usable") else "#move-0")


def play_moves(page, count):
    def has_played():
        tap_towards_a_move(page)
        story = page.evaluate("document.getElementById('story').innerText")
        return len(re.findall("You (strike|block|Press|Grapple|yield)", story)) >= count

    page.wait_for("#table")
    page.wait_until(has_played)


def test_a_guest_fights_a_bot_redeems_a_code_and_watches_a_bracket(page, new_site):
    site = new_site.start()
    page.goto(site.url)
    page.press("Play now")
    page.press("Fight a bot")
    play_moves(page, 3)

    page.goto(site.url + site.printed(r"(/r/\S+)"))
    page.press("Reveal my card")
    page.wait_for("h1", "It is yours!")
    page.wait_for(".character", "The Eager Squire")

    site.shell(START_CUP)
    page.goto(f"{site.url}/tournaments/cup/?tab=bracket")
    page.wait_for("#final .awaited")
    loaded_at = page.evaluate("performance.timeOrigin")
    site.shell(UPSET)
    page.wait_for("#final", "Scarlet")
    assert page.evaluate("performance.timeOrigin") == loaded_at
