"""Middleware that gives each request an id, and counts, times and logs it."""

import logging
import secrets
import time

from django.http import HttpRequest, HttpResponseBase

from fmsf_site.core.middleware import View
from fmsf_site.monitoring import logs, metrics

logger = logging.getLogger("fmsf_site.requests")

_QUIET_ROUTES = {"healthz", "metrics"}  # Polled often, so logged only when they fail.


def monitor_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        token = logs.request_id.set(secrets.token_hex(8))
        try:
            response = get_response(request)
            response["X-Request-ID"] = logs.request_id.get()
            _record(request, response.status_code, seconds=time.perf_counter() - started)
            return response
        finally:
            logs.request_id.reset(token)

    return middleware


def _record(request: HttpRequest, status: int, *, seconds: float) -> None:
    route = logs.route_name(request)
    metrics.requests.labels(route, status).inc()
    metrics.durations.labels(route).observe(seconds)
    if logger.isEnabledFor(logging.INFO) and (status >= 400 or route not in _QUIET_ROUTES):
        fields = {
            "method": request.method,
            "route": route,
            "status": status,
            "duration_ms": round(seconds * 1000, 1),
        }
        logger.info("%s %s %s", request.method, route, status, extra={"fields": fields})
