"""The ASGI handler for HTTP, which answers on a few lasting threads.

Django's own ASGI handler gives each request a new thread and a new database connection, and
crosses between that thread and the event loop twice for each middleware. That costs more than
most pages do, and a crowd's hundreds of threads then starve each other of SQLite's one lock.
"""

import asyncio
from functools import partial
from io import SEEK_END
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, JsonResponse

from fmsf_site.core import outages, polling
from fmsf_site.core.errors import Refusal
from fmsf_site.monitoring import metrics
from fmsf_site.server.overload import busy_response
from fmsf_site.server.request_limits import limit_body
from fmsf_site.server.request_queues import RequestQueues, poll_terms, second_tap_key
from fmsf_site.server.thread_pools import Overloaded
from fmsf_site.server.upload_limits import max_body_bytes


class HttpHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._queues = RequestQueues()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            limited = limit_body(receive, await max_body_bytes(scope))
            # The loop does all the reading and writing, so a slow phone never holds a thread.
            with await self.read_body(limited) as body:
                response = await self._respond_in_turn(_with_length(scope, body), body, receive)
        except RequestAborted:
            return None
        except OSError as error:  # A large upload is spooled to disk.
            if not outages.find_storage_failure(error):
                raise
            response = outages.plain_text_response(outages.NOT_SAVED)
        except Refusal as refusal:
            response = _refusal_response(scope, refusal)
        return await self.send_response(response, send)

    async def _respond_in_turn(self, scope: Any, body: IO[bytes], receive: Any) -> HttpResponseBase:
        pool, lane = self._queues.queue_for(scope)
        respond, key = partial(self._respond, scope, body), second_tap_key(scope, body)
        terms = poll_terms(scope)
        patience = terms.patience if terms else None
        disconnect = asyncio.create_task(receive())  # After the body, no other message can come.
        try:
            return await pool.run(lane, respond, disconnect=disconnect, key=key, patience=patience)
        except Overloaded:
            if terms:
                response = polling.no_news(longest_wait=terms.longest_wait)
            else:
                response = busy_response(scope, body)
            metrics.requests.labels("busy", response.status_code).inc()
            return response
        finally:
            disconnect.cancel()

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
