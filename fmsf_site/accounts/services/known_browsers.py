"""Recognise a browser that has signed in to an account before, as OWASP's device cookies do.

Such a browser has its own allowance of wrong guesses, so a stranger's cannot lock it out. The
cookie holds a mark for each account: an id for the browser, signed together with the account and
its password. It names nobody, and a new password cancels every earlier mark.
"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from fmsf_site.accounts.models import User

COOKIE = "known_browser"


def browser_id(request: HttpRequest | None, user: User | None) -> str:
    """Return this browser's id, or "" if it has never signed in to the account."""
    if request is None or user is None:
        return ""
    for mark in _marks(request):
        browser = mark.partition(".")[0]
        if constant_time_compare(mark, _mark(browser, user)):
            return browser
    if request.session.get(SESSION_KEY) == str(user.pk) and request.user == user:
        # Not random, or clearing the cookie on a borrowed phone would bring more guesses.
        return _signature(request.session.session_key or "")
    return ""


def remember(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    """Give a signed-in browser its mark, or renew it when the session has changed."""
    if not (browser := browser_id(request, user)):
        return
    mark, marks = _mark(browser, user), _marks(request)
    if mark not in marks or request.session.modified:
        newest_first = list(dict.fromkeys([mark, *marks]))
        response.set_cookie(
            COOKIE,
            "-".join(newest_first[: settings.FMSF_ACCOUNTS_PER_BROWSER]),
            max_age=2 * settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _marks(request: HttpRequest) -> list[str]:
    marks = request.COOKIES.get(COOKIE, "").split("-")[: settings.FMSF_ACCOUNTS_PER_BROWSER]
    return [mark for mark in marks if mark.isascii() and mark.replace(".", "").isalnum()]


def _mark(browser: str, user: User) -> str:
    return f"{browser}.{_signature(f'{browser} {user.pk} {user.get_session_auth_hash()}')}"


def _signature(text: str) -> str:
    return salted_hmac(COOKIE, text, algorithm="sha256").hexdigest()[:24]
