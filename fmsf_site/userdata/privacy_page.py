"""The page that says what the site stores, and for how long.

Its periods come from the code that enforces them. Its test fails when something new is stored
about a user, or in a browser, until the page accounts for it.
"""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from binder.services import pending_codes
from fmsf_site.accounts.services import known_browsers
from games.matches.services.cleanup import CONTACTS_KEPT_FOR

_HOUR_SECONDS = 60 * 60


class Cookie(NamedTuple):
    name: str
    purpose: str
    seconds: float | None
    """None if it goes with the next page."""

    @property
    def days(self) -> int:
        return timedelta(seconds=self.seconds or 0).days


def cookies() -> list[Cookie]:
    return [
        Cookie(
            settings.SESSION_COOKIE_NAME,
            "Keeps you signed in, or remembers which guest you are.",
            settings.SESSION_COOKIE_AGE,
        ),
        Cookie(
            settings.CSRF_COOKIE_NAME,
            "Stops other sites from sending forms in your name.",
            settings.CSRF_COOKIE_AGE,
        ),
        Cookie(
            known_browsers.COOKIE,
            "Shows that you have signed in here before, so that no stranger can lock you out.",
            2 * settings.SESSION_COOKIE_AGE,
        ),
        Cookie(
            "waiting_ticket",
            "Finds a code that is waiting for you to sign up.",
            pending_codes.MAX_AGE.total_seconds(),
        ),
        Cookie("messages", "Carries a note such as “Saved” to the next page.", None),
    ]


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    longest_count = max(_HOUR_SECONDS, settings.FMSF_GUESSING_WINDOW, settings.FMSF_API_WINDOW)
    context = {
        "guest_days": settings.FMSF_GUEST_DAYS,
        "collector_days": settings.FMSF_GUEST_DAYS_WITH_CARDS,
        "waiting_code_days": pending_codes.MAX_AGE.days,
        "contact_days": CONTACTS_KEPT_FOR.days,
        "count_minutes": longest_count // 60,
        "backups_kept": settings.FMSF_BACKUPS_KEPT,
        "sends_mail": settings.FMSF_SENDS_MAIL,
        "cookies": cookies(),
    }
    return render(request, "privacy.html", context)
