"""The request that opens a socket, and its answer."""

import logging
from asyncio import Transport
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from websockets.http11 import Request
from websockets.server import ServerProtocol

from games.live.sockets import HANDS_BACK

logger = logging.getLogger("uvicorn.error")


class BadHandshake(Exception):
    def __init__(self, answer: bytes) -> None:
        self.answer = answer


class Handshake:
    def __init__(self, head: bytes, transport: Transport) -> None:
        """Raises BadHandshake."""
        self._protocol = ServerProtocol(logger=logger)
        self._protocol.receive_data(head)
        request = next(iter(self._protocol.events_received()), None)
        if not isinstance(request, Request):
            too_large = b"".join(self._protocol.data_to_send())
            raise BadHandshake(too_large or self.refusal(HTTPStatus.BAD_REQUEST))
        self._response = self._protocol.accept(request)
        if self._response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            raise BadHandshake(self._response.serialize())
        self.scope = _scope_of(request, transport)

    def acceptance(self, event: dict[str, Any]) -> bytes:
        for name, value in event.get("headers", ()):
            self._response.headers[name.decode("latin1")] = value.decode("latin1")
        if subprotocol := event.get("subprotocol"):
            self._response.headers["Sec-WebSocket-Protocol"] = subprotocol
        return self._response.serialize()

    def refusal(self, status: HTTPStatus) -> bytes:
        return self._protocol.reject(status, "").serialize()


def _scope_of(request: Request, transport: Transport) -> dict[str, Any]:
    path, _, query = request.path.partition("?")
    offered = ",".join(request.headers.get_all("Sec-WebSocket-Protocol")).split(",")
    return {
        "type": "websocket",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "extensions": {HANDS_BACK: {}},
        "scheme": "ws",
        "client": get_remote_addr(transport),
        "server": get_local_addr(transport),
        "path": unquote(path),
        "raw_path": path.encode(errors="surrogateescape"),
        "query_string": query.encode(errors="surrogateescape"),
        "headers": [
            (name.lower().encode(), value.encode("latin1"))
            for name, value in request.headers.raw_items()
        ],
        "subprotocols": [name.strip() for name in offered if name],
    }
