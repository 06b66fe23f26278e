"""The pages that give a guest their link, and that take it in another browser."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from fmsf_site.accounts.services import guests
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import public_link, signed_in_id
from fmsf_site.userdata import guest_links
from fmsf_site.userdata.belongings import belongings_of
from fmsf_site.userdata.guest_merge import merge_guest


@never_cache
@require_safe
def new_link(request: HttpRequest) -> HttpResponse:
    """Lead a guest to their link itself, so that an app's "Open in browser" passes it on."""
    if guest_id := guests.guest_id(request):
        return redirect("guest-link", guest_links.make_token(guest_id=guest_id))
    return redirect("account")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Show the link to its own guest. Offer anybody else the binder, which only a POST moves."""
    try:
        response = _offer_or_move(request, token)
    except Refusal as refusal:
        if request.method == "POST" and guests.browsers_guest(request):
            guests.sign_in_as_guest(request)  # The answer to the first tap was lost.
            return redirect("binder:binder")
        page = "account/guest_link_refused.html"
        response = render(request, page, {"refusal": refusal}, status=refusal.status)
    # With "no-referrer" a browser would also withhold the Origin that the CSRF check reads.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _offer_or_move(request: HttpRequest, token: str) -> HttpResponse:
    guest = guest_links.guest_for(token)
    if guest.pk == request.user.pk:
        link, minutes = public_link(request, request.path), settings.FMSF_GUEST_LINK_MINUTES
        return render(request, "account/guest_link.html", {"link": link, "minutes": minutes})
    if request.method != "POST":
        context = {"guest": guest, "belongings": belongings_of(guest.pk)}
        return render(request, "account/guest_link_offer.html", context)
    if not request.user.is_authenticated:
        guests.sign_in_as_guest(request)
    if guest.pk != request.user.pk:  # Its own browser may have lost only its login.
        for notice in merge_guest(guest_id=guest.pk, user_id=signed_in_id(request)):
            messages.info(request, notice)
    return redirect("binder:binder")
