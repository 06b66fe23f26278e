"""The binder, its cards, and its shared page."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from binder.forms import FilterForm, PaperForm
from binder.models.catalogue import CardSet, Character, Picture
from binder.models.collections import Collector
from binder.presenters import calendar
from binder.presenters.copies import copies_of, provenance
from binder.presenters.pockets import SHOWN, Filter, leaves, opened_at, pockets_of
from binder.services import collections
from fmsf_site.accounts.services.guests import as_guest_if_need_be
from fmsf_site.core.http import act_on_post, signed_in_id


@require_safe
@login_required
def binder(request: HttpRequest) -> HttpResponse:
    pockets, wanted = pockets_of(signed_in_id(request)), FilterForm(request.GET).wanted()
    page, shown = opened_at(leaves(pockets, wanted), request.GET.get("page"))
    context = {
        "page": page,
        "leaves": shown,
        "wanted": wanted,
        "is_filtered": wanted.q or wanted.kind or wanted.set or wanted.show not in ("", "all"),
        "shows": list(SHOWN),
        "kinds": Character.Kind.choices,
        "sets": CardSet.objects.filter(characters__isnull=False).distinct(),
        "owned": [pocket.character for pocket in pockets if pocket.count],
        "starters": [pocket.character for pocket in pockets if pocket.character.is_starter],
    }
    return render(request, "binder/binder.html", context)


@require_safe
@never_cache
def shared(request: HttpRequest, key: str) -> HttpResponse:
    """Cards alone. Where and when they were won would tell a stranger where a child has been."""
    owner = get_object_or_404(Collector, share_key=key, user__is_active=True).user
    owned = leaves(pockets_of(owner.pk), Filter(show="owned"))
    page, shown = opened_at(owned, request.GET.get("page"))
    context = {"owner": owner, "page": page, "leaves": shown}
    response = render(request, "binder/shared.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def card(request: HttpRequest, slug: str) -> HttpResponse:
    user_id = request.user.pk
    pockets = pockets_of(user_id, slug=slug)
    if not pockets:
        raise Http404
    character = pockets[0].character
    won = copies_of(user_id).filter(character=character, self_reported=False) if user_id else []
    context = {
        "pocket": pockets[0],
        "character": character,
        "origins": [provenance(copy) for copy in won],
        "events": calendar.coming_events(character.performer) if character.performer else [],
    }
    return render(request, "binder/card.html", context)


@as_guest_if_need_be
@login_required
def wish(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_object_or_404(Character, slug=slug)
    act_on_post(request, collections.set_wish, character=character, wanted="on" in request.POST)
    return redirect(character)


@login_required
def paper(request: HttpRequest, slug: str) -> HttpResponse:
    character, form = get_object_or_404(Character, slug=slug), PaperForm(request.POST)
    if form.is_valid():
        act_on_post(request, collections.set_paper_copies, character=character, **form.cleaned_data)
    return redirect(character)


@require_safe
@cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(Picture, digest=digest).webp), "image/webp")
