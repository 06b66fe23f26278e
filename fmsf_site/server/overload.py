"""The answer to a request that the site is too busy to start.

It is made on the event loop, past all middleware, so it has to be cheap and use no database.
"""

from functools import cache
from io import SEEK_END, BytesIO
from typing import IO, Any

from cachetools import TTLCache, cached
from csp.utils import build_policy
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string

from fmsf_site.core import outages

BUSY = "The site is very busy, so nothing was done. Try again in a few seconds."

KEPT_FORM_BYTES = 16 * 1024
"""A longer form would take long to copy into the page. Reloading sends it again."""


def busy_response(scope: Any, body: IO[bytes]) -> HttpResponse:
    if scope["path"].startswith("/api/"):
        return _json()
    if b"text/html" not in dict(scope["headers"]).get(b"accept", b""):
        return _text()
    is_write = scope["method"] not in ("GET", "HEAD")
    fields = _form_fields(scope, body) if is_write else []
    return _page(is_write, fields) if fields else _page_without_form(is_write)


def _form_fields(scope: Any, body: IO[bytes]) -> list[tuple[str, str]]:
    if body.seek(0, SEEK_END) > KEPT_FORM_BYTES:
        return []
    body.seek(0)
    try:
        return outages.fields_to_resend(ASGIRequest(scope, BytesIO(body.read())))
    except (LookupError, ValueError):  # Its address or headers cannot be decoded.
        return []


def _page(is_write: bool, fields: list[tuple[str, str]]) -> HttpResponse:
    page = render_to_string("503.html", {"detail": BUSY, "is_write": is_write, "fields": fields})
    headers = {"Content-Security-Policy": build_policy(), "X-Content-Type-Options": "nosniff"}
    return outages.as_503(HttpResponse(page, headers=headers))


@cached(TTLCache(2, ttl=10))  # It names the site, which the owner may rename.
def _page_without_form(is_write: bool) -> HttpResponse:
    return _page(is_write, [])


@cache
def _json() -> HttpResponse:
    return outages.as_503(JsonResponse({"error": "busy", "detail": BUSY}))


@cache
def _text() -> HttpResponse:
    return outages.plain_text_response(BUSY)
