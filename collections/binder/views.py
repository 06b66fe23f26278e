from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from binder import codes, waiting
from binder.base.refusals import Refusal
from binder.base.web import client_address, signed_in_id
from binder.models import Character, Redemption
from binder.queries import binder_of, cards_given_by
from binder.services.redeeming import proofread, redeem


@require_http_methods(["GET", "HEAD", "POST"])
def redeem_code(request: HttpRequest, code: str = "") -> HttpResponse:
    """The form, and a code's link. Chat apps open links, so opening one spends nothing."""
    if request.method != "POST":
        return _form(request, codes.printed(codes.normalise(code)))
    typed = request.POST.get("code", code)
    try:
        if not request.user.is_authenticated:
            waiting.keep(request, proofread(typed))
            return redirect_to_login(reverse("binder:waiting"), "account_signup")
        redemption, is_new = redeem(
            user_id=signed_in_id(request), typed=typed, address=client_address(request)
        )
    except Refusal as refusal:
        return _form(request, typed, refusal.detail, refusal.status)
    if not is_new:
        messages.info(request, "You have already redeemed this code, and its card is yours.")
    return redirect(redemption)


@require_safe
@login_required
def waiting_code(request: HttpRequest) -> HttpResponse:
    outcome = waiting.take_outcome(request)
    if "error" in outcome:
        return _form(request, codes.printed(outcome["code"]), outcome["error"])
    return redirect(outcome.get("url", "binder:binder"))


@require_safe
@login_required
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    redemption = get_object_or_404(Redemption, pk=pk, user_id=signed_in_id(request))
    context = {"characters": cards_given_by(redemption), "event": redemption.code.batch.event}
    return render(request, "binder/reveal.html", context)


@require_safe
@login_required
def binder(request: HttpRequest) -> HttpResponse:
    owned = list(binder_of(signed_in_id(request)))
    total = Character.objects.count()
    context = {"owned": owned, "total": total, "missing": range(total - len(owned))}
    return render(request, "binder/binder.html", context)


def _form(request: HttpRequest, code: str, error: str = "", status: int = 200) -> HttpResponse:
    return render(request, "binder/redeem.html", {"code": code, "error": error}, status=status)
