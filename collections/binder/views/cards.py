"""The public gallery, and each card's page with its actions."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from binder.forms import FilterForm, PaperCopiesForm
from binder.models.cards import Character
from binder.presenters import gallery as public
from binder.presenters import link_previews, pockets
from binder.presenters.collections import copies_of, provenance
from binder.presenters.events import upcoming_events
from binder.services import collections
from fmsf_site.accounts.decorators import guest_login_on_post
from fmsf_site.core.http import act_on_post

PERFORMERS_PER_PAGE = 48


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    asked = FilterForm(request.GET).to_filter()
    wanted = pockets.PocketFilter(q=asked.q, set=asked.set)
    cards = public.gallery_pockets(request.user.pk)
    sections = pockets.group_by_set(cards, wanted, pockets.finishes_of(request.user.pk))
    page, shown = pockets.paginate_sections(sections, request.GET.get("page"))
    performers = Paginator(public.public_performers(), PERFORMERS_PER_PAGE)
    context = {
        "page": page,
        "sections": shown,
        "wanted": wanted,
        "performers": performers.get_page(request.GET.get("performers")),
        "next_event": next(iter(upcoming_events(with_performers=False)), None),
        "preview": link_previews.of_gallery(request, [it.character for it in cards]),
    }
    response = render(request, "binder/gallery.html", context)
    if wanted.q:  # Or anybody could put words of their own into search engines, as this site's.
        response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def card(request: HttpRequest, slug: str) -> HttpResponse:
    """Show any card, even a hidden one, since tables and old trades link to it."""
    user_id = request.user.pk
    character = get_object_or_404(Character.objects.select_related("card_set"), slug=slug)
    [pocket] = pockets.pockets_for_cards(user_id, [character])
    won = copies_of(user_id).filter(character=character, self_reported=False) if user_id else []
    context = {
        "pocket": pocket,
        "character": character,
        "is_listed": Character.objects.filter(pockets.listed_for(None), slug=slug).exists(),
        "origins": [provenance(copy) for copy in won],
        "performer": public.public_performers().filter(name=character.performer).first(),
        "appearances": public.appearances_of(character),
        "reward_for": character.reward_for.all(),
        "preview": link_previews.of_card(request, character),
    }
    return render(request, "binder/card.html", context)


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
