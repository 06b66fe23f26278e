"""A fan's binder, its shared page, and each card's page with its wish and paper copies."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from binder.forms import FilterForm, PaperCopiesForm
from binder.models.cards import CardSet, Character, Picture
from binder.models.collections import Collector
from binder.presenters import events, pockets
from binder.presenters.collections import collector_of, copies_of, provenance
from binder.services import collections
from fmsf_site.accounts.decorators import guest_login_on_post
from fmsf_site.core.http import act_on_post, public_link, signed_in_id


@require_safe
@login_required
def binder(request: HttpRequest) -> HttpResponse:
    mine, wanted = pockets.pockets_of(signed_in_id(request)), FilterForm(request.GET).to_filter()
    page, shown = pockets.paginate_sections(
        pockets.group_by_set(mine, wanted), request.GET.get("page")
    )
    context = {
        "page": page,
        "sections": shown,
        "wanted": wanted,
        "is_filtered": wanted.q or wanted.kind or wanted.set or wanted.show not in ("", "all"),
        "shows": list(pockets.SHOW_FILTERS),
        "kinds": Character.Kind.choices,
        "sets": CardSet.objects.filter(characters__isnull=False).distinct(),
        "owned": [pocket.character for pocket in mine if pocket.count],
        "starters": [pocket.character for pocket in mine if pocket.character.is_starter],
    }
    return render(request, "binder/binder.html", context)


@require_safe
@never_cache
def shared(request: HttpRequest, key: str) -> HttpResponse:
    """Show only the cards. Where and when they were won would tell where a child has been."""
    owner = get_object_or_404(Collector, share_key=key, user__is_active=True).user
    owned = pockets.group_by_set(pockets.pockets_of(owner.pk), pockets.PocketFilter(show="owned"))
    page, shown = pockets.paginate_sections(owned, request.GET.get("page"))
    context = {"owner": owner, "page": page, "sections": shown}
    response = render(request, "binder/shared.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@guest_login_on_post
@login_required
def wish(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_object_or_404(Character, slug=slug)
    act_on_post(request, collections.set_wish, character=character, wanted="on" in request.POST)
    return redirect(character)


@login_required
def paper(request: HttpRequest, slug: str) -> HttpResponse:
    character, form = get_object_or_404(Character, slug=slug), PaperCopiesForm(request.POST)
    if form.is_valid():
        act_on_post(request, collections.set_paper_copies, character=character, **form.cleaned_data)
    return redirect(character)


@login_required
def sharing(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        act_on_post(request, collections.set_sharing, sharing="on" in request.POST)
        return redirect("binder:sharing")
    path = collector_of(signed_in_id(request)).get_absolute_url()
    return render(request, "binder/sharing.html", {"link": path and public_link(request, path)})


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
