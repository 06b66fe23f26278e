"""The public calendar and its iCal feed."""

from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from binder.models.cards import Character
from binder.models.site_settings import public_site_url
from binder.presenters.events import as_ical, feed_events, upcoming_events
from binder.presenters.pockets import pockets_for_cards
from fmsf_site.core.http import public_link

EVENTS_PER_PAGE = 20


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    performer = request.GET.get("performer", "")
    upcoming = upcoming_events(performer, with_performers=False)
    index = next((n for n, it in enumerate(upcoming) if it.slug == request.GET.get("event")), 0)
    number = request.GET.get("page") or index // EVENTS_PER_PAGE + 1
    page = Paginator(upcoming, EVENTS_PER_PAGE).get_page(number)
    prefetch_related_objects(events := list(page), "performers")
    casts = [{who.name for who in event.performers.all()} for event in events]
    cards = Character.objects.filter(performer__in=set().union(*casts)).order_by("name", "pk")
    pockets = pockets_for_cards(request.user.pk, cards)
    entries = [
        (event, [it for it in pockets if it.character.performer in names])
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
    ical = as_ical(events, public_site_url())
    return HttpResponse(ical, "text/calendar; charset=utf-8")
