import logging
import secrets
import time

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect

from fmsf_site.core.middleware import View
from fmsf_site.monitoring import logs, metrics

logger = logging.getLogger("fmsf_site.requests")

_NOT_NEWS = {"healthz", "metrics"}


def monitor_requests(get_response: View) -> View:
    """Counts and times each request, and logs it under an id that its answer carries too."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        named = logs.request_id.set(secrets.token_hex(8))
        try:
            response = get_response(request)
            response["X-Request-ID"] = logs.request_id.get()
            _note(request, response.status_code, seconds=time.perf_counter() - began)
            return response
        finally:
            logs.request_id.reset(named)

    return respond


def _note(request: HttpRequest, status: int, *, seconds: float) -> None:
    route = logs.route_name(request)
    metrics.count_request(route=route, status=status, seconds=seconds)
    if logger.isEnabledFor(logging.INFO) and (status >= 400 or route not in _NOT_NEWS):
        fields = {
            "method": request.method,
            "route": route,
            "status": status,
            "duration_ms": round(seconds * 1000, 1),
        }
        logger.info("%s %s %s", request.method, route, status, extra={"fields": fields})


def redirect_to_https(get_response: View) -> View:
    """Unlike SECURE_SSL_REDIRECT, this leaves alone loopback and a server's own name."""
    site = settings.FMSF_PUBLIC_URL
    if not site.startswith("https:"):
        raise MiddlewareNotUsed

    def respond(request: HttpRequest) -> HttpResponseBase:
        # Even a proxy that is not trusted is believed here, or its visitors would go in circles.
        is_plain = not request.is_secure() and request.headers.get("X-Forwarded-Proto") != "https"
        if is_plain and f"https://{request.get_host().lower()}" == site:
            return HttpResponsePermanentRedirect(site + request.get_full_path())
        return get_response(request)

    return respond
