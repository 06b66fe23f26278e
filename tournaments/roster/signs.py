"""QR codes for an organizer to show or print."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from binder.base.web import public_link
from binder.qr import qr_for
from tournaments.control.access import for_organizers
from tournaments.models import Claim, Tournament
from tournaments.services import checking_in, claiming

SLIPS_A_PAGE = 64


@for_organizers
def check_in_sign(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Where there is no check-in, it leads to registering."""
    path = tournament.get_absolute_url()
    if tournament.check_in_minutes:
        key = checking_in.sign_key(tournament)
        path = reverse("tournaments:check-in", args=[tournament.slug], query={"key": key})
    link = public_link(request, path)
    context = {"tournament": tournament, "link": link, "qr": qr_for(link)}
    return render(request, "tournaments/roster/sign.html", context)


@for_organizers
def claim_slips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    walk_ups = tournament.entrants.filter(user=None).exclude(name="").order_by("name", "pk")
    page = Paginator(walk_ups, SLIPS_A_PAGE).get_page(request.GET.get("page"))
    slips = [slip_for(request, claim) for claim in claiming.claims_for(list(page))]
    context = {"tournament": tournament, "page": page, "slips": slips}
    return render(request, "tournaments/roster/claims.html", context)


def slip_for(request: HttpRequest, claim: Claim) -> dict[str, Any]:
    return {
        "claim": claim,
        "qr": qr_for(public_link(request, claim.get_absolute_url())),
        "address": public_link(request, reverse("tournaments:claim")),
    }
