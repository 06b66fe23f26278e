"""The calendar's page, and each event's own iCal file."""

import re

import icalendar
import pytest

from tests.support.seasons import card_of, utc, weekend


@pytest.fixture(autouse=True)
def season(db, clock):
    clock.now = utc(1, 12)
    card_of("Red", "captain")
    weekend("past", -1), weekend("hidden", is_public=False)
    return [weekend(slug, week, performers=["Red"]) for week, slug in enumerate(["oak", "elm"])]


def is_open(page):
    return {slug: bool(flag) for slug, flag in re.findall(r'event" id="(\w+)"( open)?', page.text)}


def test_only_the_next_event_is_open_or_the_one_that_a_link_names(client, season, clock):
    page = client.get("/events/")
    assert (is_open(page), page.text.count(">Next<")) == ({"oak": True, "elm": False}, 1)
    assert is_open(client.get(season[1].get_absolute_url())) == {"oak": False, "elm": True}
    clock.now = utc(5, 6, 59)
    assert client.get("/events/").text.count(">On now<") == 1
    clock.now = utc(5, 7)
    assert is_open(client.get("/events/")) == {"elm": True}


def test_an_event_links_to_its_performers_and_its_file_and_counts_missing_cards(fan):
    page = fan.get("/events/").text
    for words in ['href="/performers/red/"', 'href="/events/oak.ics"', "Their 1 card: 1 missing"]:
        assert words in page


def test_an_events_file_has_the_same_entry_as_the_feed(client):
    answer = client.get("/events/elm.ics")
    own = icalendar.Calendar.from_ical(answer.content)
    feed = icalendar.Calendar.from_ical(client.get("/events.ics").content)
    assert own.events == [feed.events[-1]]
    assert (answer["Content-Type"], "x-wr-calname" in own) == (
        "text/calendar; charset=utf-8",
        False,
    )


@pytest.mark.parametrize("slug", ["hidden", "nothing"])
def test_a_private_event_has_no_file(client, slug):
    assert client.get(f"/events/{slug}.ics").status_code == 404


def test_the_feed_has_the_sites_name_as_text(client, set_site):
    set_site(name="Cut, Thrust;\r\nEND:VCALENDAR")
    assert rb"X-WR-CALNAME:Cut\, Thrust\; END:VCALENDAR" in client.get("/events.ics").content
