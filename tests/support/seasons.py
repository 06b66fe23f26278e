"""A small troupe's season, for tests that set the clock."""

from datetime import UTC, date, datetime, timedelta

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.performers import Performer

SATURDAY = date(2031, 5, 3)
ZONE = "America/Los_Angeles"
"""Seven hours behind UTC in May."""


def utc(day, hour, minute=0):
    """A moment in May 2031."""
    return datetime(2031, 5, day, hour, minute, tzinfo=UTC)


def weekend(slug, week=0, *, performers=(), **fields):
    first = SATURDAY + timedelta(weeks=week)
    days = {"first_day": first, "last_day": first + timedelta(days=1)}
    event = Event.objects.create(
        **{"name": slug.title(), "slug": slug, "time_zone": ZONE, **days, **fields}
    )
    event.performers.set(Performer.objects.get_or_create(name=name)[0] for name in performers)
    return event


def card_of(performer, slug, **fields):
    return Character.objects.create(
        **{"name": slug.title(), "slug": slug, "performer": performer, **fields}
    )
