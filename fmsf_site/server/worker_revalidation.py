"""Answer on the event loop that the service worker has not changed.

A browser asks after every page that it opens. In a view, a 304 costs as much as the script, since
nearly all of the work is the thread and the middleware.
"""

from typing import Any

from binder.views.offline import known_worker_etag

_PATH = "/service-worker.js"
_NOT_MODIFIED = {"type": "http.response.start", "status": 304}


class WorkerRevalidation:
    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        is_worker = scope["path"] == _PATH and scope["method"] == "GET"
        etag = known_worker_etag().encode() if is_worker else b""
        if etag and (b"if-none-match", etag) in scope["headers"]:
            headers = [(b"etag", etag), (b"cache-control", b"no-cache")]
            await send(_NOT_MODIFIED | {"headers": headers})
            await send({"type": "http.response.body"})
        else:
            await self._application(scope, receive, send)
