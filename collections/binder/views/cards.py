from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from binder.models.cards import Picture
from binder.presenters import events, pockets
from binder.presenters.collections import copies_of, provenance


@require_safe
def card(request: HttpRequest, slug: str) -> HttpResponse:
    user_id = request.user.pk
    found = pockets.pockets_of(user_id, slug=slug)
    if not found:
        raise Http404
    character = found[0].character
    won = copies_of(user_id).filter(character=character, self_reported=False) if user_id else []
    context = {
        "pocket": found[0],
        "character": character,
        "origins": [provenance(copy) for copy in won],
        "events": events.upcoming_events(character.performer) if character.performer else [],
    }
    return render(request, "binder/card.html", context)


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, digest=digest).webp), "image/webp")
