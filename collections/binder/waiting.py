"""A visitor's codes, kept until they have signed up or signed in. So are some of a guest's.

Their ticket is in the session, and also in the address to go on to, which is all that another
browser gets when somebody leaves a chat app's own, or follows a link in a mail.
"""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone

from binder.base.guests import is_guest
from binder.base.refusals import NotForGuests, Refusal, invalid
from binder.base.web import client_address
from binder.models import Redemption, WaitingCode
from binder.services.redeeming import Attempt, Redeemed, redeem_all, works_now

KEPT_FOR = timedelta(days=30)

_TICKET = "waiting_ticket"
_ATTEMPTS = "waiting_attempts"
_BEFORE_TICKETS = "waiting_code"  # Sessions last a year, and some still hold the code itself.


def keep(request: HttpRequest, code: str) -> None:
    ticket = request.session.setdefault(_TICKET, secrets.token_urlsafe(12))
    typed = code.replace("\0", "")
    if held_by(ticket).exclude(typed=typed).count() >= settings.FMSF_CODES_AT_ONCE:
        raise invalid("Many codes are waiting for you already. Sign up or sign in to go on.")
    waiting = held_by(ticket).filter(typed=typed).first() or WaitingCode(ticket=ticket, typed=typed)
    # The first time may be the one that was in time, but a word comes round again at the next show.
    if waiting.pk is None or works_now(typed):
        waiting.entered_at = timezone.now()
        waiting.save()


def keep_for_guest(request: HttpRequest, typed: str, attempts: list[Attempt]) -> None:
    """Keep what was refused only because a guest entered it. Whole, since it may be one phrase."""
    if _is_put_off(attempts):
        keep(request, typed)


def held_by(ticket: str) -> QuerySet[WaitingCode]:
    return WaitingCode.objects.filter(ticket=ticket)


def path_for(request: HttpRequest) -> str | None:
    """Where this visitor's codes wait, if any do."""
    ticket = request.session.get(_TICKET) or _ticket_in_address(request)
    return reverse("binder:waiting", args=[ticket]) if ticket and held_by(ticket).exists() else None


def redeem_waiting_code(request: HttpRequest, user: AbstractBaseUser, **_: Any) -> None:
    """Runs on signing in, so that here too only a POST spends a code."""
    if is_guest(user.pk):  # They were promised the card for an account, and only came to play.
        return
    if earlier := request.session.pop(_BEFORE_TICKETS, None):
        _redeem(request, user.pk, earlier[0], datetime.fromisoformat(earlier[1]))
    for ticket in {request.session.pop(_TICKET, None), _ticket_in_address(request)}:
        if ticket:
            claim(request, user.pk, ticket)


def claim(request: HttpRequest, user_id: int, ticket: str) -> None:
    for waiting in held_by(ticket):
        if not _is_put_off(_redeem(request, user_id, waiting.typed, waiting.entered_at)):
            waiting.delete()


def news_path(request: HttpRequest) -> str | None:
    """Where a user who has just signed in hears of their codes, if any were waiting."""
    return reverse("binder:waiting") if _ATTEMPTS in request.session else None


def take_attempts(request: HttpRequest) -> list[Attempt]:
    """How the codes fared that were redeemed as this user signed in."""
    attempts = []
    for code, outcome in request.session.pop(_ATTEMPTS, []):
        if isinstance(outcome, list):
            attempts.append(Attempt(code, Refusal(outcome[0], outcome[1], HTTPStatus.OK)))
        elif redemption := Redemption.objects.filter(pk=outcome).first():
            attempts.append(Attempt(code, Redeemed(redemption, is_new=True)))
    return attempts


def take_outcome(request: HttpRequest) -> dict[str, str]:
    """The first card's `url`, or its `code` and `error`. Kept for programs that call it."""
    for code, outcome in take_attempts(request):
        if isinstance(outcome, Refusal):
            return {"code": code, "error": outcome.detail}
        return {"url": outcome.redemption.get_absolute_url()}
    return {}


def forget_old() -> None:
    WaitingCode.objects.filter(entered_at__lt=timezone.now() - KEPT_FOR).delete()


def _redeem(request: HttpRequest, user_id: int, typed: str, entered_at: datetime) -> list[Attempt]:
    attempts = redeem_all(
        user_id=user_id, pasted=typed, address=client_address(request), entered_at=entered_at
    )
    request.session[_ATTEMPTS] = request.session.get(_ATTEMPTS, []) + [
        (code, [it.code, it.detail] if isinstance(it, Refusal) else it.redemption.pk)
        for code, it in attempts
    ]
    return attempts


def _is_put_off(attempts: list[Attempt]) -> bool:
    return any(isinstance(outcome, NotForGuests) for _, outcome in attempts)


def _ticket_in_address(request: HttpRequest) -> str | None:
    with suppress(Resolver404, ValueError):
        onward = resolve(urlsplit(request.POST.get("next") or request.GET.get("next", "")).path)
        if onward.view_name == "binder:waiting":
            return onward.kwargs.get("ticket")
    return None
