"""The iCal feed, against RFC 5545."""

from datetime import timedelta

import icalendar
import pytest

from binder.models.events import Event
from binder.models.performers import Performer


@pytest.fixture
def feed(client, db):
    def feed(host="localhost", **query):
        answer = client.get("/events.ics", query, headers={"Host": host})
        return icalendar.Calendar.from_ical(answer.content)

    return feed


def test_a_calendar_with_no_events_still_has_a_component(feed):
    [zone] = feed(performer="Nobody").subcomponents
    [rule] = zone.subcomponents
    assert (zone.name, zone["tzid"], rule.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(rule)


def test_every_change_that_the_feed_shows_raises_the_sequence(feed, event, clock):
    band, troupe = (Performer.objects.create(name=name) for name in ("Band", "Troupe"))

    def edit(row, **fields):
        for name, value in fields.items():
            setattr(row, name, value)
        row.save()

    changes = [
        lambda: edit(event, last_day=event.last_day + timedelta(days=1)),
        lambda: event.performers.add(band),
        lambda: edit(event, place="The green"),
        lambda: edit(band, name="The Band"),
        lambda: troupe.events.add(event),
        troupe.events.clear,
        band.delete,
    ]
    for number, change in enumerate(changes, 1):
        clock.tick(60)
        change()
        [entry] = feed().events
        stamp = clock.now.replace(microsecond=0)
        assert (entry["sequence"], entry["dtstamp"].dt) == (number, stamp)


def test_an_unchanged_event_is_the_same_at_any_time_and_address(feed, event, clock):
    event.performers.add(band := Performer.objects.create(name="Band"))
    before = feed().to_ical()
    clock.tick(60)
    event.has_show = False
    event.save()
    event.performers.set([band])
    band.save()
    assert feed(host="127.0.0.1").to_ical() == before


def test_the_admin_raises_the_sequence(feed, admin_client, event):
    form = {"name": "Moved", "slug": "spring", "time_zone": "UTC", "is_public": "on"}
    form |= {"first_day": event.first_day, "last_day": event.last_day}
    admin_client.post(f"/admin/binder/event/{event.pk}/change/", form)
    assert feed().events[0]["sequence"] == 1


def test_control_characters_stay_out_of_the_feed(feed, db):
    Event.objects.create(name="Spring\x0bFaire\x7f", slug="spring")
    assert feed().events[0]["summary"] == "Spring Faire"
