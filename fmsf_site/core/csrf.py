"""Keep a form usable that was open in one tab while its user signed in in another.

Signing in replaces the browser's CSRF secret, in case somebody else knew the old one. Here a token
from before counts only for the session that replaced it, and only with an `Origin` header. Django
goes on to check that header, and no other site can forge it.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase
from django.middleware import csrf
from django.utils.deprecation import MiddlewareMixin

from binder.views.redemptions import redeem_code

_EARLIER_SECRET = "earlier_csrf_secret"
_FIELD = "csrfmiddlewaretoken"


class PreLoginTokenMiddleware(MiddlewareMixin):
    """Swap such a token for a current one. It has to come just before CsrfViewMiddleware."""

    def process_view(self, request: HttpRequest, view: Callable[..., object], *_: object) -> None:
        if request.method in ("GET", "HEAD") or not _secret_sent(request):
            return
        # A code's form has to work in any client, and forging it could only give the user a card.
        if "Origin" not in request.headers and view is not redeem_code:
            return
        if _is_earlier(request, request.META.get(settings.CSRF_HEADER_NAME, "")):
            request.META[settings.CSRF_HEADER_NAME] = csrf.get_token(request)
        is_form = not getattr(view, "csrf_exempt", False)  # The API reads its own bodies.
        if is_form and _is_earlier(request, request.POST.get(_FIELD, "")):
            fields = request.POST.copy()
            fields[_FIELD] = csrf.get_token(request)
            request.POST = fields  # type: ignore[assignment]

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        sent = _secret_sent(request)
        was_replaced = sent and sent != request.META.get("CSRF_COOKIE", sent)
        if was_replaced and request.session.modified and SESSION_KEY in request.session:
            request.session[_EARLIER_SECRET] = sent
        return response


def _secret_sent(request: HttpRequest) -> str:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return secret if len(secret) == csrf.CSRF_SECRET_LENGTH else ""


def _is_earlier(request: HttpRequest, token: str) -> bool:
    if not token or _matches(token, _secret_sent(request)):
        return False  # Without reading the session, which costs a query.
    return _matches(token, request.session.get(_EARLIER_SECRET, ""))


def _matches(token: str, secret: str) -> bool:
    try:
        csrf._check_token_format(token)  # type: ignore[attr-defined]
    except csrf.InvalidTokenFormat:
        return False
    return bool(csrf._does_token_match(token, secret))  # type: ignore[attr-defined]
