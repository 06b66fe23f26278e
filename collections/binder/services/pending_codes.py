"""Keep the codes that need an account until their fan has one.

The codes are `WaitingCode` rows under a random ticket. The ticket is in a cookie, which costs a
visitor no stored session. It is also in the `next` URL, which is all that a second browser gets
from a chat app's built-in one, or from a link in an email.
"""

import re
import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone

from binder import code_extraction
from binder.code_extraction import MAX_CODE_LENGTH
from binder.models.redemptions import Redemption, WaitingCode
from binder.services.redemptions import Attempt, Redeemed, redeem_all, works_now
from binder.services.typos import unknown_code
from fmsf_site.accounts.models import User
from fmsf_site.core import codes
from fmsf_site.core.errors import NotForGuests, Refusal, invalid
from fmsf_site.core.http import client_address
from fmsf_site.core.throttles.counters import limit_per_hour

MAX_AGE = timedelta(days=30)

_TICKET_KEY = "waiting_ticket"
_ATTEMPTS_KEY = "waiting_attempts"
_LEGACY_CODE_KEY = "waiting_code"  # Sessions last a year, and old ones hold the code itself.


def store(request: HttpRequest, code: str, offline_for: timedelta = timedelta()) -> str:
    """Store an entry whole, as it may be one phrase, and return its ticket.

    Right and wrong codes are stored alike, since any difference would answer a guess.
    """
    ticket = _first_in_use(_own_tickets(request)) or secrets.token_urlsafe(12)
    typed = _trim_for_storage(code.replace("\0", ""))
    if for_ticket(ticket).exclude(typed=typed).count() >= settings.FMSF_CODES_AT_ONCE:
        raise invalid("Many codes are waiting for you already. Sign up or sign in to go on.")
    now, waiting = timezone.now(), for_ticket(ticket).filter(typed=typed).first()
    if waiting is None:
        detail = "Too many codes from your network are waiting. Sign up or sign in, then enter it."
        limit = settings.FMSF_CODES_KEPT_AN_HOUR_PER_ADDRESS
        limit_per_hour(f"waiting codes from {client_address(request)!r}", limit, detail)
        waiting = WaitingCode.objects.create(
            ticket=ticket, typed=typed, entered_at=now, offline_for=offline_for
        )
        WaitingCode.objects.filter(pk__lte=waiting.pk - settings.FMSF_MAX_WAITING_ENTRIES).delete()
    # Keep the first entry's time, which may have beaten the deadline, unless the code works now:
    # a stage word is announced again at the next show.
    elif works_now(typed):
        for_ticket(ticket).filter(typed=typed).update(entered_at=now, offline_for=offline_for)
    elif (kept_by_then := offline_for - (now - waiting.entered_at)) > waiting.offline_for:
        for_ticket(ticket).filter(typed=typed).update(offline_for=kept_by_then)
    return ticket


def needs_account(attempts: list[Attempt]) -> bool:
    return any(isinstance(outcome, NotForGuests) for _, outcome in attempts)


def set_ticket_cookie(response: HttpResponse, ticket: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_signed_cookie(
        _TICKET_KEY, ticket, max_age=MAX_AGE, secure=secure, httponly=True, samesite="Lax"
    )


def for_ticket(ticket: str) -> QuerySet[WaitingCode]:
    return WaitingCode.objects.filter(ticket=ticket)


def pending_path(request: HttpRequest) -> str | None:
    """Return the path of the page for this visitor's pending codes, if there are any."""
    ticket = _first_in_use([*_own_tickets(request), _ticket_in_next_url(request)])
    return reverse("binder:waiting", args=[ticket]) if ticket else None


def redeem_on_login(request: HttpRequest, user: User, **_: Any) -> None:
    """Redeem pending codes on `user_logged_in`, so that here too only a POST spends a code."""
    if user.is_guest:
        return
    if earlier := request.session.pop(_LEGACY_CODE_KEY, None):
        _redeem(request, user.pk, earlier[0], datetime.fromisoformat(earlier[1]))
    for ticket in {*_own_tickets(request), _ticket_in_next_url(request)}:
        if ticket:
            redeem_ticket(request, user.pk, ticket)
    request.session.pop(_TICKET_KEY, None)


def redeem_ticket(request: HttpRequest, user_id: int, ticket: str) -> None:
    """Redeem a ticket's codes and delete them, except those that still need an account."""
    for waiting in for_ticket(ticket):
        attempts = _redeem(request, user_id, waiting.typed, waiting.entered_at, waiting.offline_for)
        if not needs_account(attempts):
            waiting.delete()


def results_path(request: HttpRequest) -> str | None:
    """Return the path that shows the results of codes redeemed at login, if there were any."""
    return reverse("binder:waiting") if _ATTEMPTS_KEY in request.session else None


def pop_attempts(request: HttpRequest) -> list[Attempt]:
    """Remove the results of codes redeemed at login from the session, and return them."""
    attempts = []
    for code, outcome in request.session.pop(_ATTEMPTS_KEY, []):
        is_refusal = isinstance(outcome, list)
        # A refused code may have been redeemed since, if the phone resent it with its offline time.
        lookups = (
            {"user": request.session.get(SESSION_KEY), "code__text": codes.normalise(code)}
            if is_refusal
            else {"pk": outcome}
        )
        if redemption := Redemption.objects.filter(**lookups).first():
            attempts.append(Attempt(code, Redeemed(redemption, is_new=True)))
        elif is_refusal:
            attempts.append(Attempt(code, Refusal(outcome[0], outcome[1], HTTPStatus.OK)))
    return attempts


def delete_expired() -> None:
    WaitingCode.objects.filter(entered_at__lt=timezone.now() - MAX_AGE).delete()


def _own_tickets(request: HttpRequest) -> list[str | None]:
    """Return the cookie's ticket, and the one that a guest's older session may hold."""
    return [request.session.get(_TICKET_KEY), request.get_signed_cookie(_TICKET_KEY, None)]


def _first_in_use(tickets: list[str | None]) -> str | None:
    return next((ticket for ticket in tickets if ticket and for_ticket(ticket).exists()), None)


def _trim_for_storage(pasted: str) -> str:
    """Return short text whole, as it may be a stage word. Of longer text, keep possible codes."""
    if len(pasted.encode()) <= 2 * MAX_CODE_LENGTH:
        return pasted
    pieces = code_extraction.likeliest_first(code_extraction.extract_codes(pasted))
    if len(codes.normalise(pasted)) <= MAX_CODE_LENGTH and not codes.LINK.search(pasted):
        pieces = [re.sub(r"(\W)\W+", r"\1 ", pasted)]
    lines: list[str] = []
    for piece in pieces:
        if len(codes.normalise(piece)) > MAX_CODE_LENGTH:
            continue
        line = f"/r/{codes.normalise(piece)}" if codes.LINK.search(piece) else piece
        if len("\n".join([*lines, line]).encode()) <= settings.FMSF_MAX_WAITING_BYTES:
            lines.append(line)
        elif not code_extraction.is_phrase(piece):
            raise invalid("That is too much to keep for you. Sign up or sign in, then enter it.")
    if not lines:
        raise unknown_code(pasted)
    return "\n".join(lines)


def _redeem(
    request: HttpRequest,
    user_id: int,
    typed: str,
    entered_at: datetime,
    offline_for: timedelta = timedelta(),
) -> list[Attempt]:
    attempts = redeem_all(
        user_id=user_id,
        pasted=typed,
        address=client_address(request),
        entered_at=entered_at,
        offline_for=offline_for,
    )
    request.session[_ATTEMPTS_KEY] = request.session.get(_ATTEMPTS_KEY, []) + [
        (code, [it.code, it.detail] if isinstance(it, Refusal) else it.redemption.pk)
        for code, it in attempts
    ]
    return attempts


def _ticket_in_next_url(request: HttpRequest) -> str | None:
    with suppress(Resolver404, ValueError):
        match = resolve(urlsplit(request.POST.get("next") or request.GET.get("next", "")).path)
        if match.view_name == "binder:waiting":
            return match.kwargs.get("ticket")
    return None
