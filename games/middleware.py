"""Middleware that tells games.matches.reachability who is making requests."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase
from django.utils.functional import SimpleLazyObject

from fmsf_site.core.middleware import View
from games.matches import reachability

_MONITOR_ROUTES = {"healthz", "metrics"}
_COUNTED_METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}


def note_contact(get_response: View) -> View:
    """Count each request that a person may have made as the site's hearing from them.

    A monitor may reach the site while players cannot, so its routes count for nothing. Nor do
    HEAD requests and refusals, which are what a monitor with some other address would cause.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if (
            request.method in _COUNTED_METHODS
            and response.status_code < HTTPStatus.BAD_REQUEST
            and request.resolver_match
            and request.resolver_match.view_name not in _MONITOR_ROUTES
        ):
            caller = reachability.caller_at(
                request.META.get("REMOTE_ADDR", ""), _known_user(request)
            )
            if caller is not None:
                reachability.contact_log.hear(caller)
        return response

    return respond


def _known_user(request: HttpRequest) -> int | None:
    """Return the user's id if the view has looked it up, since asking would cost a query."""
    user: object = request.user
    if isinstance(user, SimpleLazyObject):
        user = getattr(request, "_cached_user", None)
    return getattr(user, "pk", None)
