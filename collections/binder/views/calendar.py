from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from binder import agenda
from binder.base.web import public_link
from binder.leafing import pockets_of


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    performer, pockets = request.GET.get("performer", ""), pockets_of(request.user.pk)
    entries = []
    for event in agenda.coming_events(performer):
        names = {who.name for who in event.performers.all()}
        entries.append((event, [it for it in pockets if it.character.performer in names]))
    query = f"?{urlencode({'performer': performer})}" if performer else ""
    feed = public_link(request, reverse("binder:feed") + query)
    context = {
        "entries": entries,
        "performer": performer,
        "feed": feed,
        "subscription": f"webcal:{feed.partition(':')[2]}",
    }
    return render(request, "binder/calendar.html", context)


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    events = agenda.recent_and_coming_events(request.GET.get("performer", ""))
    ical = agenda.as_ical(events, partial(public_link, request))
    return HttpResponse(ical, "text/calendar; charset=utf-8")
