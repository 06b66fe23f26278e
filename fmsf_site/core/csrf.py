"""Accept the CSRF token of a form that was opened before its user signed in in another tab.

Signing in rotates the browser's CSRF secret, in case somebody else knew the old one. Here a token
from before is accepted only in the session that rotated it, and only with an `Origin` header.
Django then checks that header, which no other site can forge.
"""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import csrf
from django.utils.deprecation import MiddlewareMixin
from rest_framework.authentication import CSRFCheck

_PRE_LOGIN_SECRET = "earlier_csrf_secret"
_FIELD = "csrfmiddlewaretoken"

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])


def origin_optional(view: _View) -> _View:
    """Let a view accept a pre-login token with no `Origin` header, if forging it is harmless."""
    view.origin_optional = True  # type: ignore[attr-defined]
    return view


class PreLoginTokenMiddleware(MiddlewareMixin):
    """Swap a pre-login token for a current one. It must come just before CsrfViewMiddleware."""

    def process_view(self, request: HttpRequest, view: Callable[..., object], *_: object) -> None:
        if request.method in ("GET", "HEAD") or not _cookie_secret(request):
            return
        if "Origin" not in request.headers and not getattr(view, "origin_optional", False):
            return
        if _is_pre_login(request, request.META.get(settings.CSRF_HEADER_NAME, "")):
            request.META[settings.CSRF_HEADER_NAME] = csrf.get_token(request)
        is_form = not getattr(view, "csrf_exempt", False)  # The API reads its own bodies.
        if is_form and _is_pre_login(request, request.POST.get(_FIELD, "")):
            fields = request.POST.copy()
            fields[_FIELD] = csrf.get_token(request)
            request.POST = fields  # type: ignore[assignment]

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        sent = _cookie_secret(request)
        was_rotated = sent and sent != request.META.get("CSRF_COOKIE", sent)
        if was_rotated and request.session.modified and SESSION_KEY in request.session:
            request.session[_PRE_LOGIN_SECRET] = sent
        return response


def _cookie_secret(request: HttpRequest) -> str:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return secret if len(secret) == csrf.CSRF_SECRET_LENGTH else ""


def _is_pre_login(request: HttpRequest, token: str) -> bool:
    if not token or _matches(token, _cookie_secret(request)):
        return False  # The usual case, which is spared a query for the session.
    return _matches(token, request.session.get(_PRE_LOGIN_SECRET, ""))


def _matches(token: str, secret: str) -> bool:
    """Run Django's check on a stand-in request, since its token comparison is private."""
    request = HttpRequest()
    request.method = "PUT"
    request.COOKIES[settings.CSRF_COOKIE_NAME] = secret
    request.META[settings.CSRF_HEADER_NAME] = token
    # Unlike Django's middleware, CSRFCheck neither logs a failure nor renders a page for it.
    return CSRFCheck(HttpResponse).process_view(request, HttpResponse, (), {}) is None
