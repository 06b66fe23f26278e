"""What people are told while the database is out of reach, or the disk is full."""

import errno
from contextlib import suppress
from http import HTTPStatus

from django.contrib import messages
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

RETRY_AFTER_SECONDS = 10

# A connection can break between a commit and the word of it, so the site cannot be certain.
NOT_SAVED = (
    "The site cannot save anything just now, so that probably did not go through. "
    "Try again in a minute."
)
NOT_SHOWN = "The site cannot get at its records just now. Try again in a minute."

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_READ_ONLY = "25006"  # PostgreSQL's code, from a standby or a host that has run out of room.


def find_storage_failure(error: BaseException | None) -> BaseException | None:
    """The failure of the database or the disk that led to this error, if one did."""
    while error and not _is_storage_failure(error):
        error = error.__context__
    return error


def _is_storage_failure(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    if isinstance(error, InternalError):
        return getattr(error.__cause__, "sqlstate", None) == _READ_ONLY
    return isinstance(error, OperationalError | InterfaceError)


def unavailable_response(request: HttpRequest) -> HttpResponse:
    """It needs no database, so the page does not know who is signed in."""
    discard_messages(request)
    is_write = request.method not in ("GET", "HEAD")
    detail = NOT_SAVED if is_write else NOT_SHOWN
    if request.path.startswith("/api/"):
        return _for_now(JsonResponse({"error": "unavailable", "detail": detail}))
    if "HX-Request" in request.headers:
        return plain_text_response(detail)
    context = {"detail": detail, "is_write": is_write, "fields": _fields_to_resend(request)}
    return _for_now(HttpResponse(render_to_string("503.html", context)))


def plain_text_response(detail: str) -> HttpResponse:
    return _for_now(HttpResponse(detail, "text/plain; charset=utf-8"))


def discard_messages(request: HttpRequest) -> None:
    """The admin, for one, says that a thing is saved before its transaction has committed."""
    with suppress(DatabaseError):
        list(messages.get_messages(request))


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """A page cannot hold a file, and must not hold a password. The CSRF token is the one sent."""
    try:
        if request.FILES or any("password" in name for name in request.POST):
            return []
    except Exception:  # Reading the form may be the very thing that failed.
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]


def _for_now(response: HttpResponse) -> HttpResponse:
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response
