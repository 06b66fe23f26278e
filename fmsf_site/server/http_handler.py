"""The ASGI handler for HTTP, which answers on a few lasting threads.

Django's own ASGI handler gives each request a new thread and a new database connection, and
crosses between that thread and the event loop twice for each middleware. That costs more than
most pages do, and a crowd's hundreds of threads then starve each other of SQLite's one lock.
"""

from functools import partial
from io import SEEK_END
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, JsonResponse

from fmsf_site.core import outages
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import client_network
from fmsf_site.server.request_limits import limit_body
from fmsf_site.server.thread_pools import FairThreadPool

SLOW_PATHS = ("/accounts/", "/admin/", "/api/v1/account/")
"""Hashing a password or drawing a PDF takes long, and nobody's card should wait behind that."""


class HttpHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        many, few = settings.FMSF_WAITING_PER_ADDRESS, settings.FMSF_SLOW_WAITING_PER_ADDRESS
        self._quick_pool = FairThreadPool("page", threads=8, max_queue=many)
        self._slow_pool = FairThreadPool("slow-page", threads=4, max_queue=few)
        self._import_pool = FairThreadPool("import", threads=1, max_queue=few)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address, _ = scope.get("client") or ("", 0)
        try:
            # The loop does all the reading and writing, so a slow phone never holds a thread.
            with await self.read_body(limit_body(receive)) as body:
                respond = partial(self._respond, _with_length(scope, body), body)
                response = await self._pool_for(scope).run(client_network(address), respond)
        except RequestAborted:
            return None
        except OSError as error:  # A large upload is spooled to disk.
            if not outages.find_storage_failure(error):
                raise
            response = outages.plain_text_response(outages.NOT_SAVED)
        except Refusal as refusal:
            response = _refusal_response(scope, refusal)
        return await self.send_response(response, send)

    def _pool_for(self, scope: Any) -> FairThreadPool:
        if scope["path"].endswith("/import/"):  # Any fan can send a list that is slow to read.
            return self._import_pool
        is_slow = scope["path"].endswith((".pdf", ".csv", ".txt")) or (
            scope["method"] == "POST" and scope["path"].startswith(SLOW_PATHS)
        )
        return self._slow_pool if is_slow else self._quick_pool

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        assert not response.streaming, "Its content would be read after it is closed."
        response.close()  # On this thread, since that also hands its database connection back.
        return response


def _with_length(scope: Any, body: IO[bytes]) -> Any:
    """Give a chunked request its Content-Length, without which forms and the API read no body."""
    headers = scope["headers"]
    if not any(name == b"transfer-encoding" for name, _ in headers):
        return scope
    length = body.seek(0, SEEK_END)
    body.seek(0)
    kept = [header for header in headers if header[0] != b"content-length"]
    return {**scope, "headers": [*kept, (b"content-length", b"%d" % length)]}


def _refusal_response(scope: Any, refusal: Refusal) -> HttpResponse:
    if scope["path"].startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status)
    return HttpResponse(refusal.detail, "text/plain", refusal.status)
