"""Queries for the public calendar, its iCal feed, and the events that fans have attended."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from binder.models.events import Event
from binder.models.redemptions import Redemption

DAY = timedelta(days=1)
FEED_HISTORY = 365 * DAY
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def day_range(first: date, last: date) -> str:
    if first == last:
        return date_format(last, "M j, Y")
    start = date_format(first, "M j" if first.year == last.year else "M j, Y")
    return f"{start} to {date_format(last, 'M j, Y')}"


def event_label(event: Event) -> str:
    """Name an event with its days, since a faire has one name on all of its weekends."""
    return f"{event} · {day_range(event.first_day, event.last_day)}"


def recent_events() -> QuerySet[Event]:
    """Return the events that may not be over yet, in some time zone."""
    return Event.objects.filter(last_day__gte=timezone.now().date() - DAY)


def public_events(performer: str = "") -> QuerySet[Event]:
    events = Event.objects.filter(is_public=True).order_by("first_day", "name", "pk")
    if performer:
        events = events.filter(performers__name__iexact=performer).distinct()
    return events.prefetch_related("performers")


def upcoming_events(performer: str = "", *, with_performers: bool = True) -> list[Event]:
    """Return the public events that have not ended, each judged in its own time zone."""
    now = timezone.now()
    events = public_events(performer).filter(last_day__gte=now.date() - DAY)
    if not with_performers:
        events = events.prefetch_related(None)
    return [event for event in events if event.day_at(now) <= event.last_day]


def next_event_by_performer(among: Collection[str] | None = None) -> dict[str, Event]:
    """Map each performer's name to their next public event."""
    now = timezone.now()
    bookings = Event.performers.through.objects.filter(
        event__is_public=True, event__last_day__gte=now.date() - DAY
    )
    if among is not None:
        bookings = bookings.filter(performer__name__in=among)
    latest_first = bookings.order_by("-event__first_day", "-event__name", "-event_id")
    pairs = list(latest_first.values_list("performer__name", "event"))
    events = Event.objects.in_bulk({pk for _, pk in pairs})
    coming = {pk for pk, event in events.items() if event.day_at(now) <= event.last_day}
    return {name: events[pk] for name, pk in pairs if pk in coming}


def feed_events(performer: str = "") -> QuerySet[Event]:
    return public_events(performer).filter(last_day__gte=timezone.now().date() - FEED_HISTORY)


def as_ical(events: Iterable[Event], site: str, *, name: str = "") -> bytes:
    """Return an RFC 5545 calendar. Its events link to `site`, unless that is empty.

    Only a feed has a `name`: given one, some apps make a new calendar instead of adding the events.
    """
    import icalendar  # Seldom needed, and slow to load.

    feed = icalendar.Calendar()
    feed.add("version", "2.0")
    feed.add("prodid", "-//Five Minute Sword Fight//Events//EN")
    if name:
        feed.add("x-wr-calname", icalendar.vText(_CONTROL_CHARACTERS.sub(" ", name)))
    # RFC 5545 requires at least one component. A time zone is one that apps do not show.
    utc, standard = icalendar.Timezone(tzid="UTC"), icalendar.TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001  # It has to be a local time.
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    utc.add_component(standard)
    feed.add_component(utc)
    for event in events:
        entry = icalendar.Event()
        entry.add("sequence", event.revision)
        names = ", ".join(map(str, event.performers.all()))
        fields = {
            "uid": event.calendar_uid,
            "dtstamp": event.revised_at,  # As RFC 5545 defines it without a METHOD.
            "last-modified": event.revised_at,
            "dtstart": event.first_day,
            "dtend": min(event.last_day, date.max - DAY) + DAY,  # Exclusive.
            "summary": event.name,
            "location": event.place,
            "description": names and f"With {names}",
            "url": event.website or (site and site + event.get_absolute_url()),
            "transp": "TRANSPARENT",
        }
        for key, value in fields.items():
            if value and isinstance(value, str):
                entry.add(key, _CONTROL_CHARACTERS.sub(" ", value).strip())
            elif value:
                entry.add(key, value)
        feed.add_component(entry)
    return bytes(feed.to_ical())


class LastVisits(NamedTuple):
    faire: date = date.min
    show: date = date.min


def last_visits(user_ids: Iterable[int]) -> defaultdict[int | None, LastVisits]:
    """Map user ids to the dates of their last faire and show, going by their redemptions."""
    visits: defaultdict[int | None, LastVisits] = defaultdict(LastVisits)
    now = timezone.now()
    redemptions = Redemption.objects.filter(user_id__in=user_ids)
    for redemption in redemptions.select_related("code__batch__event"):
        event = redemption.code.batch.event
        day = min(event.last_day, event.day_at(now))
        if day < event.first_day:
            continue
        faire, show = visits[redemption.user_id]
        visits[redemption.user_id] = LastVisits(
            faire=max(faire, day) if event.is_faire else faire,
            show=max(show, day) if event.has_show else show,
        )
    return visits
