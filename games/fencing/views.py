"""The card gallery, and the pages for listing, building, pasting and printing decks."""

import json
from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from binder.models.cards import Character
from binder.views import printouts
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, download_response, public_link, signed_in_id
from games.fencing import deck_lists, queries, services
from games.fencing.catalogue import HEADINGS, by_type, catalogue, deck_by_type
from games.fencing.deck_checks import DeckChecker
from games.fencing.forms import BuilderForm, PasteForm
from games.fencing.models import Deck


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    search, kind, cards = request.GET.get("q", "")[:100], request.GET.get("type", ""), catalogue()
    found = [it for it in cards.values() if kind in ("", it.type) and it.matches(search)]
    collectibles = Character.objects.in_bulk([it.collectible_id for it in found])
    groups = [
        (heading, [(entry, collectibles.get(entry.collectible_id)) for entry in entries])
        for heading, entries in by_type(found)
    ]
    context = {"groups": groups, "q": search, "type": kind, "types": HEADINGS}
    return render(request, "games/fencing/gallery.html", context)


@require_safe
def decks(request: HttpRequest) -> HttpResponse:
    checker = DeckChecker(request.user.pk)
    own = [(deck, checker.problems(deck.counts)) for deck in queries.decks_of(request.user.pk)]
    context = {"own": own, "starters": queries.starters()}
    return render(request, "games/fencing/decks/list.html", context)


@require_safe
@never_cache
def deck(request: HttpRequest, key: str) -> HttpResponse:
    user_id = request.user.pk
    shown, checker = queries.get_visible(user_id=user_id, key=key), DeckChecker(user_id)
    context = {
        "deck": shown,
        "is_own": user_id and shown.owner_id == user_id,
        "groups": deck_by_type(shown.counts, checker.cards),
        "problems": checker.problems(shown.counts),
        "breakdown": checker.breakdown(shown.counts),
        "text": deck_lists.format_list(shown.name, shown.counts, checker.cards),
        "link": public_link(request, reverse("fencing:deck", args=[key])),
    }
    return render(request, "games/fencing/decks/deck.html", context)


@require_safe
def deck_pdf(request: HttpRequest, key: str) -> HttpResponse:
    # Seldom needed, and slow to load.
    from fmsf_site.core.pdf import PAPER_SIZES
    from games.fencing.deck_pdf import as_pdf

    shown = queries.get_visible(user_id=request.user.pk, key=key)
    paper = request.GET.get("paper", "letter")
    groups = deck_by_type(shown.counts, catalogue())
    faces = [it.face for _, group in groups for it, count in group for _ in range(count)]
    if paper not in PAPER_SIZES or not faces:
        raise Http404
    texts = [face[part] for face in faces for part in ("name", "text", "flavour")]
    back = reverse("fencing:deck", args=[key])
    if page := printouts.unprintable_warning(request, texts, back=back):
        return page
    pdf = as_pdf(shown.name, faces, paper)
    return download_response(pdf, f"deck-{paper}.pdf", "application/pdf")


@login_required
def new_deck(request: HttpRequest) -> HttpResponse:
    return _create_and_build(request, reverse("fencing:decks"), services.create, name="", counts={})


@login_required
def copy(request: HttpRequest, key: str) -> HttpResponse:
    return _create_and_build(request, reverse("fencing:deck", args=[key]), services.copy, key=key)


@login_required
def paste(request: HttpRequest) -> HttpResponse:
    form, pasted = PasteForm(request.POST or None), None
    if form.is_valid():
        pasted = deck_lists.parse_list(form.cleaned_data["text"], catalogue())
        user_id, name = signed_in_id(request), form.cleaned_data["name"]
        try:
            made = services.create_from_list(user_id=user_id, pasted=pasted, name=name)
        except Refusal as refusal:
            if not pasted.problems:
                form.add_error("text", refusal.detail)
        else:
            if pasted.skipped:
                messages.info(request, f"Taken for headings: {'; '.join(pasted.skipped)}.")
            if pasted.left_out:
                cards = "; ".join(pasted.left_out)
                messages.info(request, f"A deck has no sideboard, so these are left out: {cards}.")
            return redirect(made)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    context = {"form": form, "pasted": pasted}
    return render(request, "games/fencing/decks/paste.html", context, status=status)


@never_cache
@login_required
def build(request: HttpRequest, key: str) -> HttpResponse:
    """Show and save the deck builder.

    An autosave has `check` in its query, and gets only the deck's check in return. The Save button
    leads to the deck's page.
    """
    if request.POST.get("seen") and "check" not in request.GET and queries.is_deleted(key):
        return _save_as_new(request)
    user_id = signed_in_id(request)
    shown = queries.get_visible(user_id=user_id, key=key)
    if shown.owner_id != user_id:
        return redirect("fencing:deck", key)
    checker, name, counts, unsaved = DeckChecker(user_id), shown.name, shown.counts, []
    news, taken = "", dict[str, object]()
    if request.method == "POST":
        form = BuilderForm(request.POST, checker.cards)
        unsaved, name, counts = form.error_list(), form.data.get("name", ""), form.counts()
        try:
            if not unsaved:
                seen = form.cleaned_data["seen"]
                counts, taken, news = services.merge(
                    user_id=user_id, key=key, name=name, counts=counts, seen=seen
                )
        except Refusal as refusal:
            unsaved = [refusal.detail]
        if not unsaved and "check" not in request.GET:
            if news:
                messages.info(request, news)
            return redirect("fencing:deck", key)

    stored = {f"copies-{card}": [count] for card, count in shown.counts.items()}
    context = {
        "name": name,
        "unsaved": unsaved,
        "seen": request.POST.get("seen") or json.dumps({"name": [shown.name], **stored}),
        "news": news,
        "taken": json.dumps(taken),
        "problems": checker.problems(counts),
        "breakdown": checker.breakdown(counts),
        "types": HEADINGS,
        "groups": [
            (heading, [(it, counts.get(it.id, 0), checker.owned(it)) for it in entries])
            for heading, entries in by_type(checker.cards.values())
        ],
    }
    page = "_check.html" if "check" in request.GET else "build.html"
    return render(request, f"games/fencing/decks/{page}", context)


@login_required
def share(request: HttpRequest, key: str) -> HttpResponse:
    act_on_post(request, services.change, key=key, shared="on" in request.POST)
    return redirect(f"{reverse('fencing:deck', args=[key])}#sharing")


@login_required
def delete(request: HttpRequest, key: str) -> HttpResponse:
    act_on_post(request, services.delete, key=key)
    return redirect("fencing:decks")


def _save_as_new(request: HttpRequest) -> HttpResponse:
    """Save the builder's work as a new deck, because its own was deleted elsewhere."""
    form = BuilderForm(request.POST, catalogue())
    for error in form.error_list():
        messages.error(request, error)
    draft = {"name": form.cleaned_data.get("name", ""), "counts": form.counts()}
    return _create_and_build(request, reverse("fencing:decks"), services.create, **draft)


def _create_and_build(
    request: HttpRequest, back: str, create: Callable[..., Deck], **details: object
) -> HttpResponse:
    created = act_on_post(request, create, **details)
    return redirect("fencing:build", created.pk) if created else redirect(back)
