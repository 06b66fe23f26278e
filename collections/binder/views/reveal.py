"""The page on which new cards turn over, and its form for signing up."""

from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.redemptions import Redemption
from binder.services.redemptions import held_ids
from fmsf_site.accounts.forms import SignUpForm
from fmsf_site.accounts.services.guests import guest_id
from fmsf_site.accounts.views.sign_in import SignUpView
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id


@require_safe
@login_required
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    """Show a fan's new cards. An app's "Open in browser" or a sign-in may bring somebody else."""
    if won := list(_own_redemptions(request).filter(pk=pk)):
        return render_reveal(request, won)
    return render(request, "binder/reveal_missing.html", status=HTTPStatus.NOT_FOUND)


class SignUpInPlaceView(SignUpView):
    """The sign-up page. A form that came from the reveal has its errors shown there."""

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        request = self.request
        shown = [pk for pk in request.POST.getlist("reveal") if pk.isdecimal() and len(pk) < 19]
        if guest_id(request) and (won := list(_own_redemptions(request).filter(pk__in=shown))):
            return render_reveal(request, won, form=context["form"])
        return super().render_to_response(context, **kwargs)


def render_reveal(
    request: HttpRequest,
    won: list[Redemption],
    *,
    refused: Sequence[tuple[str, Refusal]] = (),
    prose: Sequence[str] = (),
    waiting_path: str | None = None,
    form: SignUpForm | None = None,
) -> HttpResponse:
    held: list[Character] = []
    traded: list[Character] = []
    for redemption in won:
        kept = held_ids(redemption)
        for card in redemption.cards.all():
            (held if card.pk in kept else traded).append(card)
    batches = Batch.objects.filter(codes__in=[redemption.code_id for redemption in won])
    context: dict[str, object] = {
        "won": won,
        "prose": prose,
        "characters": held,
        "playable": [card for card in held if card.kind in Character.PLAYABLE],
        "traded": traded,
        "events": dict.fromkeys(batches.order_by().values_list("event__name", "event__place")),
        "refused": refused,
        "code": ", ".join(code for code, _ in refused),
        "waiting_path": waiting_path,
    }
    if held and guest_id(request):
        back = won[0].get_absolute_url() if len(won) == 1 else reverse("binder:binder")
        context["after_sign_up"] = request.POST.get("next") if form else waiting_path or back
        context["sign_up_fields"] = _sign_up_fields(form) if form else _empty_sign_up_fields()
        context["has_turned"] = form is not None
    return render(request, "binder/reveal.html", context)


def _sign_up_fields(form: SignUpForm) -> str:
    del form.fields["email"]
    form.fields["username"].widget.attrs.pop("autofocus", None)  # A keyboard would hide the card.
    return render_to_string("parts/_fields.html", {"form": form})


@cache
def _empty_sign_up_fields() -> str:
    """Render them once, since they are the same for a whole crowd."""
    return _sign_up_fields(SignUpForm())


def _own_redemptions(request: HttpRequest) -> QuerySet[Redemption]:
    return Redemption.objects.filter(user_id=signed_in_id(request))
