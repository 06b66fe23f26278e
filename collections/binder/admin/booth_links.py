"""The admin's pages for the performers' booth links: copy one, replace it, or choose its cards."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from binder.admin.pages import render_page
from binder.admin.season_form import card_label, troupe_cards
from binder.admin.widgets import FastCheckboxes
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.presenters.events import recent_events
from binder.services import performer_booths
from fmsf_site.core.admin import ROWS_PER_PAGE
from fmsf_site.core.http import public_link, signed_in_id
from fmsf_site.core.qr import make_qr


class Booth(NamedTuple):
    performer: Performer
    link: str
    cards: list[Character]
    schedule: performer_booths.Schedule


class BoothCardsForm(forms.Form):
    """Lists the troupe's cards, with this performer's first."""

    cards = forms.TypedMultipleChoiceField(coerce=int, required=False, widget=FastCheckboxes)

    def __init__(self, data: Any, performer: Performer) -> None:
        super().__init__(data, initial={"cards": [it.pk for it in performer.booth_cards.all()]})
        self._cards = sorted(troupe_cards(), key=lambda card: card.performer != performer.name)
        field: Any = self.fields["cards"]
        field.choices = [(card.pk, card_label(card)) for card in self._cards]

    def chosen(self) -> list[Character]:
        return [card for card in self._cards if card.pk in self.cleaned_data["cards"]]


@require_safe
@permission_required("binder.view_batch", raise_exception=True)
def booth_links(request: HttpRequest) -> HttpResponse:
    page = Paginator(Performer.objects.all(), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    booths = _booths(request, list(page))
    return render_page(request, "booth_links.html", "Booth links", page=page, booths=booths)


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required("binder.view_batch", raise_exception=True)
def booth_link(request: HttpRequest, pk: int) -> HttpResponse:
    performer = get_object_or_404(Performer, pk=pk)
    [booth] = _booths(request, [performer])
    form = BoothCardsForm(request.POST if request.method == "POST" else None, performer)
    if form.is_bound and not request.user.has_perm("binder.change_batch"):
        raise PermissionDenied
    if form.is_valid():
        performer_booths.choose_cards(
            user_id=signed_in_id(request), performer=performer, cards=form.chosen()
        )
        messages.success(request, "Saved. The link stays the same.")
        return redirect(request.path)
    title, qr = f"{performer}: booth link", make_qr(booth.link)
    return render_page(request, "booth_link.html", title, booth=booth, form=form, qr=qr)


@require_POST
@permission_required("binder.change_batch", raise_exception=True)
def replace(request: HttpRequest, pk: int) -> HttpResponse:
    performer = get_object_or_404(Performer, pk=pk)
    performer_booths.replace_link(user_id=signed_in_id(request), performer=performer)
    messages.success(
        request,
        f"Send {performer} this new link. The old one is dead, and so are its codes. "
        "Fans keep their cards.",
    )
    return redirect("admin:binder_batch_booth", pk)


def _booths(request: HttpRequest, performers: Sequence[Performer]) -> list[Booth]:
    events = Prefetch("events", recent_events())
    prefetch_related_objects(performers, "booth_cards", events)
    ordinary = performer_booths.ordinary_cards(performers)
    return [
        Booth(
            performer,
            public_link(request, reverse("binder:booth", args=[performer.booth_key])),
            list(performer.booth_cards.all())
            or [card for card in ordinary if card.performer == performer.name],
            performer_booths.schedule_of(performer.events.all()),
        )
        for performer in performers
    ]
