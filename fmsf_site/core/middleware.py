"""Middleware that compresses pages, and refuses requests that no page could have sent."""

from collections.abc import Callable
from urllib.parse import unquote

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

View = Callable[[HttpRequest], HttpResponseBase]


class CompressPagesMiddleware(GZipMiddleware):
    """Compresses HTML, except when another site made the request.

    BREACH reads a page's secrets from its compressed size, over many requests that the attacker's
    site makes the browser send. For a browser too old to say who asked, Django pads the size.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        is_ours = request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site")
        # A replay is large, is often reached by a shared link, and holds no secret.
        is_replay = request.resolver_match and request.resolver_match.url_name == "replay"
        if is_page and (is_ours or is_replay):
            return super().process_response(request, response)
        return response


class RejectNulMiddleware(MiddlewareMixin):
    """No page has a NUL in its address, and PostgreSQL raises an error if asked about one."""

    def process_request(self, request: HttpRequest) -> None:
        if "\0" in unquote(request.get_full_path()):
            raise Http404


class ValidateAdminSelectionMiddleware(MiddlewareMixin):
    """Django's admin hands an action's ticked rows to the database without reading their ids."""

    def process_view(self, request: HttpRequest, view: View, *_: object) -> None:
        if page := getattr(view, "model_admin", None):
            try:
                for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
                    page.opts.pk.to_python(key)
            except ValidationError:
                raise BadRequest("That is no row's id.") from None


INDEXED_VIEWS = {
    "home",
    "games:rules",
    "games:lesson",
    "fencing:gallery",
    "binder:calendar",
    "binder:card",
    "binder:picture",
}
"""A new route is left out of search engines until it is listed here."""


def noindex_by_default(get_response: View) -> View:
    """A header covers the API and files too. A robots.txt would hide it from the crawler."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not (request.resolver_match and request.resolver_match.view_name in INDEXED_VIEWS):
            response["X-Robots-Tag"] = "noindex"
        return response

    return respond
