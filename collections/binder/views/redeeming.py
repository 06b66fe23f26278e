from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from binder import codes, waiting
from binder.base.refusals import Refusal
from binder.base.web import client_address, signed_in_id
from binder.models import Redemption
from binder.queries import cards_given_by
from binder.services.proofreading import proofread_paste
from binder.services.redeeming import Attempt, Redeemed, redeem_all


@require_http_methods(["GET", "HEAD", "POST"])
def redeem_code(request: HttpRequest, code: str = "") -> HttpResponse:
    """The form, and a code's link. Chat apps open links, so opening one spends nothing."""
    if request.method != "POST":
        return _form(request, codes.tidied(code))
    typed, address = request.POST.get("code", code), client_address(request)
    try:
        if request.user.is_authenticated:
            attempts = redeem_all(user_id=signed_in_id(request), pasted=typed, address=address)
            waiting.keep_for_guest(request, typed, attempts)
            return _answer(request, attempts)
        proofread_paste(typed, address)
        waiting.keep(request, typed)
    except Refusal as refusal:
        return _form(request, typed, refusal.detail, refusal.status)
    return redirect_to_login(waiting.path_for(request) or "", "account_signup")


@require_http_methods(["GET", "HEAD", "POST"])
def waiting_code(request: HttpRequest, ticket: str = "") -> HttpResponse:
    """Where a visitor comes after signing up, in this browser or another."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if request.method == "POST":
        waiting.claim(request, signed_in_id(request), ticket)
    if attempts := waiting.take_attempts(request):
        return _answer(request, attempts)
    if waiting.held_by(ticket).exists():  # This browser was signed in already.
        return render(request, "binder/waiting.html")
    return redirect("binder:binder")


@require_safe
@login_required
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    mine = Redemption.objects.filter(user_id=signed_in_id(request))
    shown = mine.select_related("code__batch__event").only(
        "code__batch__event__name", "code__batch__event__place"
    )
    return _reveal(request, [get_object_or_404(shown, pk=pk)])


def _answer(request: HttpRequest, attempts: list[Attempt]) -> HttpResponse:
    redeemed = [outcome for _, outcome in attempts if isinstance(outcome, Redeemed)]
    refused = [(code, outcome) for code, outcome in attempts if isinstance(outcome, Refusal)]
    if len(attempts) > 1:
        if not all(is_new for _, is_new in redeemed):
            messages.info(request, "Some of these you had redeemed before. They count once.")
        return _reveal(request, list(dict.fromkeys(won for won, _ in redeemed)), refused)
    if refused:
        [(code, refusal)] = refused
        return _form(request, code, refusal.detail, refusal.status)
    [(redemption, is_new)] = redeemed
    if not is_new:
        messages.info(request, "You have already redeemed this code, and its card is yours.")
    return redirect(redemption)


def _reveal(
    request: HttpRequest, won: list[Redemption], refused: Sequence[tuple[str, Refusal]] = ()
) -> HttpResponse:
    # A message around a code is tried as a stage word, and it is no failure if it is not one.
    prose = [
        code
        for code, refusal in refused
        if won and refusal.code == "unknown" and not any(map(str.isdigit, code))
    ]
    refused = [(code, refusal) for code, refusal in refused if code not in prose]
    context = {
        "prose": prose,
        "characters": [card for redemption in won for card in cards_given_by(redemption)],
        "events": dict.fromkeys(redemption.code.batch.event for redemption in won),
        "refused": refused,
        "code": ", ".join(code for code, _ in refused),
    }
    return render(request, "binder/reveal.html", context)


def _form(request: HttpRequest, code: str, error: str = "", status: int = 200) -> HttpResponse:
    return render(request, "binder/redeem.html", {"code": code, "error": error}, status=status)
