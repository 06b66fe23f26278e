"""The check-in sign and the claim slips: QR codes for an organizer to show or print."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from binder.presenters import print_links
from binder.presenters.print_links import PrintLinks
from binder.views.printouts import ask_for_address
from fmsf_site.core.http import public_link
from fmsf_site.core.qr import make_qr
from tournaments.decorators import organizer_view
from tournaments.models.entrants import Claim
from tournaments.models.tournaments import Tournament
from tournaments.services import claims

SLIPS_PER_PAGE = 64


@organizer_view
def check_in_sign(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Render the sign. If the tournament has no check-in, it links to registration."""
    if (links := print_links.links_for(request, is_sign=True)) is None:
        return ask_for_address(request, back=_entrants_page(tournament), is_sign=True)
    path = tournament.get_absolute_url()
    if tournament.check_in_minutes:
        key = tournament.sign_key
        path = reverse("tournaments:check-in", args=[tournament.slug], query={"key": key})
    link = links.to(path)
    context = {"tournament": tournament, "link": link, "links": links, "qr": make_qr(link)}
    return render(request, "tournaments/roster/sign.html", context)


@organizer_view
def claim_slips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    walk_ups = tournament.entrants.filter(user=None).exclude(name="").order_by("name", "pk")
    page = Paginator(walk_ups, SLIPS_PER_PAGE).get_page(request.GET.get("page"))
    links = print_links.links_for(request) if page else PrintLinks("")
    if links is None:
        return ask_for_address(request, back=_entrants_page(tournament))
    slips = [_slip(claim, links) for claim in claims.claims_for(list(page))]
    context = {"tournament": tournament, "page": page, "slips": slips, "links": links}
    return render(request, "tournaments/roster/claims.html", context)


def slip_for(request: HttpRequest, claim: Claim) -> dict[str, Any]:
    """Return a slip to scan from the organizer's screen, at the site's present address."""
    return _slip(claim, PrintLinks(public_link(request, "/").removesuffix("/")))


def _slip(claim: Claim, links: PrintLinks) -> dict[str, Any]:
    return {
        "claim": claim,
        "qr": links.site and make_qr(links.to(claim.get_absolute_url())),
        "address": links.to(reverse("tournaments:claim")),
    }


def _entrants_page(tournament: Tournament) -> str:
    return reverse("tournaments:entrants", args=[tournament.slug])
