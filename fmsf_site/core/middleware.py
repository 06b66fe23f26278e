"""Middleware for HTTPS redirects, search engines, compression and malformed requests."""

from collections.abc import Callable
from urllib.parse import unquote

from django.conf import settings
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, ValidationError
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
)
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

View = Callable[[HttpRequest], HttpResponseBase]

INDEXED_VIEWS = {
    "home",
    "games:rules",
    "games:lesson",
    "fencing:gallery",
    "binder:calendar",
    "binder:gallery",
    "binder:card",
    "binder:performer",
    "binder:picture",
    "binder:small-picture",
    "binder:jpeg-picture",
}
"""The pages that name no player. A new route is left out of search engines until it is listed."""


class HttpsRedirectMiddleware(MiddlewareMixin):
    """Redirect to HTTPS. Unlike SECURE_SSL_REDIRECT, leave out loopback and a server's own name."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        site = settings.FMSF_PUBLIC_URL
        if not site.startswith("https:"):
            return None
        # Believe even an untrusted proxy here, or its visitors would get a redirect loop.
        is_http = not request.is_secure() and request.headers.get("X-Forwarded-Proto") != "https"
        if is_http and site == f"https://{request.get_host().lower()}":
            return HttpResponsePermanentRedirect(site + request.get_full_path())
        return None


class NoIndexMiddleware(MiddlewareMixin):
    """Ask search engines not to index anything but INDEXED_VIEWS.

    A header covers the API and files too. A robots.txt would stop crawlers from seeing it.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (request.resolver_match and request.resolver_match.view_name in INDEXED_VIEWS):
            response["X-Robots-Tag"] = "noindex"
        return response


class CompressPagesMiddleware(GZipMiddleware):
    """Compress HTML, except when another site made the request.

    BREACH reads a page's secrets from its compressed size, over many requests that the attacker's
    site makes the browser send. For a browser too old to say who asked, Django pads the size.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        is_own_request = request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site")
        # A replay is large, is often reached by a shared link, and holds no secret.
        is_replay = request.resolver_match and request.resolver_match.url_name == "replay"
        if is_page and (is_own_request or is_replay):
            return super().process_response(request, response)
        return response


class RejectNulMiddleware(MiddlewareMixin):
    """Answer 404 for a URL with a NUL, which PostgreSQL would raise an error for in a query."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in unquote(request.get_full_path()):
            raise Http404


class ValidateAdminSelectionMiddleware(MiddlewareMixin):
    """Answer 400 if an admin action's selected ids are malformed. Django does not check them."""

    def process_view(self, request: HttpRequest, view: object, *_: object) -> None:
        if model_admin := getattr(view, "model_admin", None):
            try:
                for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
                    model_admin.opts.pk.to_python(key)
            except ValidationError:
                raise BadRequest("That is no row's id.") from None
