"""Ask search engines not to index anything but the few pages that name no player."""

from django.http import HttpRequest, HttpResponseBase

from fmsf_site.core.middleware import View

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
