"""The pages for redeeming a code, and for showing the cards that it gave."""

from collections.abc import Sequence
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from binder.api.redemptions import OfflineTimeSerializer
from binder.models.cards import Character
from binder.models.redemptions import Redemption
from binder.services import pending_codes
from binder.services.redemptions import Attempt, Redeemed, prose_among, redeem_all, traded_away_ids
from binder.services.typos import check_for_typos
from fmsf_site.core import codes
from fmsf_site.core.csrf import origin_optional
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import client_address, signed_in_id


@origin_optional  # It must work in any client, and a forgery could only give the user a card.
@require_http_methods(["GET", "HEAD", "POST"])
def redeem_code(request: HttpRequest, code: str = "") -> HttpResponse:
    """Show the form, or redeem on POST. Chat apps open links, so a GET spends nothing."""
    if request.method != "POST":
        return _render_form(request, codes.display_form(code))
    typed, address = request.POST.get("code", code), client_address(request)
    try:
        offline_for = _offline_for(request)
        if request.user.is_authenticated:
            attempts = redeem_all(
                user_id=signed_in_id(request),
                pasted=typed,
                address=address,
                offline_for=offline_for,
            )
            pending_codes.store_for_guest(request, typed, attempts, offline_for)
            return _respond_to_attempts(request, attempts)
        check_for_typos(typed, address)
        ticket = pending_codes.store(request, typed, offline_for)
    except Refusal as refusal:
        return _render_form(request, typed, refusal.detail, refusal.status)
    response = redirect_to_login(reverse("binder:waiting", args=[ticket]), "account_signup")
    pending_codes.set_ticket_cookie(response, ticket)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def waiting_code(request: HttpRequest, ticket: str = "") -> HttpResponse:
    """Show the results of pending codes after a sign-in, in this browser or another."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if request.method == "POST":
        pending_codes.redeem_ticket(request, signed_in_id(request), ticket)
    if attempts := pending_codes.pop_attempts(request):
        return _respond_to_attempts(request, attempts)
    if pending_codes.for_ticket(ticket).exists():  # This browser was signed in already.
        return render(request, "binder/waiting.html")
    return redirect("binder:binder")


@require_safe
@login_required
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    mine = Redemption.objects.filter(user_id=signed_in_id(request))
    shown = mine.select_related("code__batch__event").only(
        "code__batch__event__name", "code__batch__event__place"
    )
    return _render_reveal(request, [get_object_or_404(shown, pk=pk)])


def _offline_for(request: HttpRequest) -> timedelta:
    """Return how long the phone kept the code with no signal, if it says so."""
    if "offline_for" not in request.POST:
        return timedelta()
    wait = OfflineTimeSerializer(data=request.POST)
    if not wait.is_valid():
        raise invalid("The time that this code was kept for makes no sense. Enter it again.")
    offline_for: timedelta = wait.validated_data["offline_for"]
    return offline_for


def _respond_to_attempts(request: HttpRequest, attempts: list[Attempt]) -> HttpResponse:
    prose = prose_among(attempts)
    redeemed = [outcome for _, outcome in attempts if isinstance(outcome, Redeemed)]
    refused = [(code, it) for code, it in attempts if isinstance(it, Refusal) and code not in prose]
    if any(not is_new and not traded_away_ids(won) for won, is_new in redeemed):
        if len(attempts) - len(prose) > 1:
            messages.info(request, "Some of these you had redeemed before. They count once.")
        else:
            messages.info(request, "You have already redeemed this code, and its card is yours.")
    if len(attempts) > 1:
        distinct = list(dict.fromkeys(won for won, _ in redeemed))
        return _render_reveal(request, distinct, refused, prose)
    if refused:
        [(code, refusal)] = refused
        return _render_form(request, code, refusal.detail, refusal.status)
    return redirect(redeemed[0].redemption)


def _render_reveal(
    request: HttpRequest,
    won: list[Redemption],
    refused: Sequence[tuple[str, Refusal]] = (),
    prose: Sequence[str] = (),
) -> HttpResponse:
    held: list[Character] = []
    traded: list[Character] = []
    for redemption in won:
        gone = traded_away_ids(redemption)
        for card in redemption.cards.all():
            (traded if card.pk in gone else held).append(card)
    context = {
        "prose": prose,
        "characters": held,
        "traded": traded,
        "events": dict.fromkeys(redemption.code.batch.event for redemption in won),
        "refused": refused,
        "code": ", ".join(code for code, _ in refused),
    }
    return render(request, "binder/reveal.html", context)


def _render_form(
    request: HttpRequest, code: str, error: str = "", status: int = 200
) -> HttpResponse:
    return render(request, "binder/redeem.html", {"code": code, "error": error}, status=status)
