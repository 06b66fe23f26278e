"""HTTP requests, answered on a few lasting threads.

Django's own ASGI handler gives each request a new thread and a new database connection, and
crosses between that thread and the event loop twice for each middleware. That costs more than
most pages do, and a crowd's hundreds of threads then starve each other of SQLite's one lock.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase

from fmsf_site import outages

SLOW_PATHS = ("/accounts/", "/admin/", "/api/v1/account/")
"""Hashing a password or drawing a PDF takes long, and nobody's card should wait behind that."""


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._static_lane = ThreadPoolExecutor(1, thread_name_prefix="static")
        self._quick_lane = ThreadPoolExecutor(8, thread_name_prefix="page")
        self._slow_lane = ThreadPoolExecutor(4, thread_name_prefix="slow-page")
        self._import_lane = ThreadPoolExecutor(1, thread_name_prefix="import")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        receive = _bounded(receive)
        try:
            # The loop does all the reading and writing, so a slow phone never holds a thread.
            with await self.read_body(receive) as body:
                response = await asyncio.wrap_future(
                    self._lane_for(scope).submit(self._respond, scope, body)
                )
        except RequestAborted:
            return None
        except RequestDataTooBig as error:
            response = HttpResponse(str(error), "text/plain", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        except OSError as error:  # A large upload is spooled to disk.
            if not outages.storage_failure(error):
                raise
            response = outages.in_plain_words(outages.NOT_SAVED)
        return await self.send_response(response, send)

    def _lane_for(self, scope: Any) -> ThreadPoolExecutor:
        if scope["path"].startswith(settings.STATIC_URL):  # These never wait for the database.
            return self._static_lane
        if scope["path"].endswith("/import/"):  # Any fan can send a list that is slow to read.
            return self._import_lane
        is_slow = scope["path"].endswith((".pdf", ".csv", ".txt")) or (
            scope["method"] == "POST" and scope["path"].startswith(SLOW_PATHS)
        )
        return self._slow_lane if is_slow else self._quick_lane

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        assert not response.streaming, "Its content would be read after it is closed."
        response.close()  # On this thread, since that also hands its database connection back.
        return response


def _bounded(receive: Any) -> Any:
    """Django would spool an upload of any size to disk before a form could refuse it."""
    left = settings.FMSF_MAX_REQUEST_BYTES

    async def receive_some() -> Any:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            limit = settings.FMSF_MAX_REQUEST_BYTES // 2**20
            raise RequestDataTooBig(
                f"That is more than {limit} MB. Go back, and choose a smaller file."
            )
        return message

    return receive_some
