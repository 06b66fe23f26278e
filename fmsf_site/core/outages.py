"""Detect that the database is down or the disk is full, and answer 503."""

import errno
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

RETRY_AFTER_SECONDS = 10

# "Probably", since a connection can break between a commit and its acknowledgement.
NOT_SAVED = (
    "The site cannot save anything just now, so that probably did not go through. "
    "Try again in a minute."
)
NOT_SHOWN = "The site cannot get at its records just now. Try again in a minute."

_DISK_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_READ_ONLY_SQLSTATE = "25006"  # From a PostgreSQL standby, or a host that is out of disk space.


def find_storage_failure(error: BaseException | None) -> BaseException | None:
    """Return the database or disk failure that led to this error, if one did."""
    while error and not _is_storage_failure(error):
        error = error.__context__
    return error


def _is_storage_failure(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in _DISK_FULL_ERRNOS
    if isinstance(error, InternalError):
        return getattr(error.__cause__, "sqlstate", None) == _READ_ONLY_SQLSTATE
    return isinstance(error, OperationalError | InterfaceError)


def unavailable_response(request: HttpRequest) -> HttpResponse:
    """Return a 503 as JSON, text or a page. It uses no database, so it does not know the user."""
    discard_messages(request)
    is_write = request.method not in ("GET", "HEAD")
    detail = NOT_SAVED if is_write else NOT_SHOWN
    if request.path.startswith("/api/"):
        return as_503(JsonResponse({"error": "unavailable", "detail": detail}))
    if "HX-Request" in request.headers:
        return plain_text_response(detail)
    context = {"detail": detail, "is_write": is_write, "fields": fields_to_resend(request)}
    return as_503(HttpResponse(render_to_string("503.html", context)))


def plain_text_response(detail: str) -> HttpResponse:
    return as_503(HttpResponse(detail, "text/plain; charset=utf-8"))


def discard_messages(request: HttpRequest) -> None:
    """Drop queued messages. The admin, for one, reports success before it has committed."""
    with suppress(DatabaseError):
        list(messages.get_messages(request))


def fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """Return the posted fields for a retry button, the CSRF token included.

    A form with a file or a password gives none: a page cannot hold the first, and must not hold the
    second. Nor does another site's form, which the button would send as if it were this site's.
    """
    own_origins = [f"{scheme}://{request.headers.get('Host')}" for scheme in ("http", "https")]
    if request.headers.get("Origin") not in (None, *own_origins, *settings.CSRF_TRUSTED_ORIGINS):
        return []
    try:
        if request.FILES or any("password" in name for name in request.POST):
            return []
    except Exception:  # Reading the form may be the very thing that failed.
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]


def as_503(response: HttpResponse) -> HttpResponse:
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response
