"""The public calendar and its iCal feed, and each event's own iCal file."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.site_settings import current_site, public_site_url
from binder.presenters.events import as_ical, feed_events, public_events, upcoming_events
from binder.presenters.pockets import Pocket, listed_for, pockets_for_cards
from fmsf_site.core.http import download_response, public_link

EVENTS_PER_PAGE = 20
ICAL = "text/calendar; charset=utf-8"


class Entry(NamedTuple):
    event: Event
    pockets: list[Pocket]
    is_on: bool
    is_open: bool

    def missing_count(self) -> int:
        return sum(not pocket.count for pocket in self.pockets)


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    """List the coming events. All are folded except the next, or the one that `?event=` names."""
    performer = request.GET.get("performer", "")
    upcoming = upcoming_events(performer, with_performers=False)
    index = next((n for n, it in enumerate(upcoming) if it.slug == request.GET.get("event")), 0)
    number = request.GET.get("page") or index // EVENTS_PER_PAGE + 1
    page = Paginator(upcoming, EVENTS_PER_PAGE).get_page(number)
    prefetch_related_objects(events := list(page), "performers")
    casts = [{who.name for who in event.performers.all()} for event in events]
    cards = Character.objects.filter(listed_for(request.user.pk), performer__in=set().union(*casts))
    pockets = pockets_for_cards(request.user.pk, cards.order_by("name", "pk"))
    now = timezone.now()
    entries = [
        Entry(
            event,
            [it for it in pockets if it.character.performer in names],
            is_on=event.first_day <= event.day_at(now),
            is_open=event == upcoming[index],
        )
        for event, names in zip(events, casts, strict=True)
    ]
    query = f"?{urlencode({'performer': performer})}" if performer else ""
    feed = public_link(request, reverse("binder:feed") + query)
    context = {
        "page": page,
        "entries": entries,
        "performer": performer,
        "feed": feed,
        "subscription": f"webcal:{feed.partition(':')[2]}",
    }
    return render(request, "binder/calendar.html", context)


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    events = feed_events(request.GET.get("performer", ""))
    ical = as_ical(events, public_site_url(), name=current_site().title)
    return HttpResponse(ical, ICAL)


@require_safe
def event_file(request: HttpRequest, slug: str) -> HttpResponse:
    """Return one event, with the feed's UID, so that adding it again updates it."""
    event = get_object_or_404(public_events(), slug=slug)
    return download_response(as_ical([event], public_site_url()), f"{slug}.ics", ICAL)
