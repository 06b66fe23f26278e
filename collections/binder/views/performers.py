"""A performer's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from binder.presenters import gallery, link_previews, pockets
from binder.presenters.events import upcoming_events


@require_safe
def performer(request: HttpRequest, slug: str) -> HttpResponse:
    person = get_object_or_404(gallery.public_performers(), slug=slug)
    cards = gallery.gallery_pockets(request.user.pk, performer=person.name)
    events = upcoming_events(person.name, with_performers=False)
    context = {
        "performer": person,
        "page": pockets.paginate_pockets(cards, request.GET.get("page")),
        "events": events[: gallery.DATES_SHOWN],
        "preview": link_previews.of_performer(request, person, [it.character for it in cards]),
    }
    return render(request, "binder/performer.html", context)
