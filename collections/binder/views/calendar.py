from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from binder.models.catalogue import Character
from binder.models.site_settings import lasting_address
from binder.presenters.calendar import as_ical, coming_events, recent_and_coming_events
from binder.presenters.pockets import pockets_for
from fmsf_site.core.http import public_link

EVENTS_A_PAGE = 20


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    performer = request.GET.get("performer", "")
    coming = coming_events(performer, with_performers=False)
    place = next((n for n, event in enumerate(coming) if event.slug == request.GET.get("event")), 0)
    page = Paginator(coming, EVENTS_A_PAGE).get_page(
        request.GET.get("page") or place // EVENTS_A_PAGE + 1
    )
    prefetch_related_objects(events := list(page), "performers")
    casts = [{who.name for who in event.performers.all()} for event in events]
    cards = Character.objects.filter(performer__in=set().union(*casts)).order_by("name", "pk")
    pockets = pockets_for(request.user.pk, cards)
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
    events = recent_and_coming_events(request.GET.get("performer", ""))
    ical = as_ical(events, lasting_address())
    return HttpResponse(ical, "text/calendar; charset=utf-8")
