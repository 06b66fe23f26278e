"""The pages for redeeming a code."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from binder.api.redemptions import OfflineTimeSerializer, attempts_as_json
from binder.services import pending_codes
from binder.services.redemptions import Attempt, Redeemed, prose_among, redeem_all, traded_away_ids
from binder.views.reveal import render_reveal
from fmsf_site.accounts.services import guests
from fmsf_site.core import codes
from fmsf_site.core.csrf import origin_optional
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import client_address, refusals_as_messages, signed_in_id


@origin_optional  # It must work in any client, and a forgery could only give the user a card.
@require_http_methods(["GET", "HEAD", "POST"])
def redeem_code(request: HttpRequest, code: str = "") -> HttpResponse:
    """Show the form, or redeem on POST. Chat apps open links, so a GET spends nothing.

    The script that sends a phone's kept codes asks for JSON. It posts here, since a visitor cannot
    use the API.
    """
    if request.method != "POST":
        return _render_form(request, codes.display_form(code))
    typed = request.POST.get("code", code)
    wants_json = request.headers.get("Accept") == "application/json"
    try:
        offline_for = _offline_for(request)
        attempts = _redeem_and_sign_in(request, typed, offline_for)
    except Refusal as refusal:
        if wants_json:
            return JsonResponse(refusal.as_json(), status=refusal.status)
        return _render_form(request, typed, refusal)
    ticket = ""
    if pending_codes.needs_account(attempts):
        with refusals_as_messages(request):
            ticket = pending_codes.store(request, typed, offline_for)
    response: HttpResponse
    if wants_json:
        response = JsonResponse(attempts_as_json(attempts))
    else:
        waiting_path = reverse("binder:waiting", args=[ticket]) if ticket else None
        response = _respond_to_attempts(request, attempts, waiting_path)
    if ticket:
        pending_codes.set_ticket_cookie(response, ticket)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def waiting_code(request: HttpRequest, ticket: str = "") -> HttpResponse:
    """Show the results of pending codes after a sign-in, in this browser or another."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if request.method == "POST":
        pending_codes.redeem_ticket(request, signed_in_id(request), ticket)
    is_waiting = pending_codes.for_ticket(ticket).exists()
    if attempts := pending_codes.pop_attempts(request):
        return _respond_to_attempts(request, attempts, request.path if is_waiting else None)
    if is_waiting:  # This browser was signed in already.
        return render(request, "binder/waiting.html")
    return redirect("binder:binder")


def _redeem_and_sign_in(request: HttpRequest, typed: str, offline_for: timedelta) -> list[Attempt]:
    """Redeem an entry. A visitor who wins a card is signed in as the guest who has it."""
    is_visitor = not request.user.is_authenticated
    attempts = redeem_all(
        user_id=request.user.pk,
        browser_key=guests.browser_key(request) if is_visitor else "",
        pasted=typed,
        address=client_address(request),
        offline_for=offline_for,
    )
    won = [outcome.redemption for _, outcome in attempts if isinstance(outcome, Redeemed)]
    if is_visitor and won and won[0].user:
        guests.log_in_guest(request, won[0].user)
    return attempts


def _offline_for(request: HttpRequest) -> timedelta:
    """Return how long the phone kept the code with no signal, if it says so."""
    if "offline_for" not in request.POST:
        return timedelta()
    wait = OfflineTimeSerializer(data=request.POST)
    if not wait.is_valid():
        raise invalid("The time that this code was kept for makes no sense. Enter it again.")
    offline_for: timedelta = wait.validated_data["offline_for"]
    return offline_for


def _respond_to_attempts(
    request: HttpRequest, attempts: list[Attempt], waiting_path: str | None
) -> HttpResponse:
    prose = prose_among(attempts)
    redeemed = [outcome for _, outcome in attempts if isinstance(outcome, Redeemed)]
    refused = [(code, it) for code, it in attempts if isinstance(it, Refusal) and code not in prose]
    if any(not is_new and not traded_away_ids(won) for won, is_new in redeemed):
        if len(attempts) - len(prose) > 1:
            messages.info(request, "Some of these you had redeemed before. They count once.")
        else:
            messages.info(request, "You have already redeemed this code, and its card is yours.")
    if len(attempts) > 1:
        won = list(dict.fromkeys(won for won, _ in redeemed))
        return render_reveal(request, won, refused=refused, prose=prose, waiting_path=waiting_path)
    if refused:
        [(code, refusal)] = refused
        return _render_form(request, code, refusal, waiting_path)
    return redirect(redeemed[0].redemption)


def _render_form(
    request: HttpRequest, code: str, refusal: Refusal | None = None, waiting_path: str | None = None
) -> HttpResponse:
    context = {
        "code": code,
        "error": refusal.detail if refusal else "",
        "is_used": refusal and refusal.code == "used",
        "waiting_path": waiting_path if refusal else pending_codes.pending_path(request),
    }
    return render(request, "binder/redeem.html", context, status=refusal.status if refusal else 200)
