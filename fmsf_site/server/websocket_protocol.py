"""uvicorn's WebSocket protocol, made to note who is heard and to limit what a client queues."""

import asyncio
import logging
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.http11 import Request

from games.matches import reachability

MAX_FRAGMENTS = 10_000
MAX_UNSENT_BYTES = 2**20
PROBE_SECONDS = 1
SOCKETS_PER_PROBE = 16
"""An answer from any two people shows that the site can be reached."""

# Any visitor could otherwise log an error, which is mailed to the owner.
logging.getLogger("uvicorn.error").addFilter(
    lambda record: not str(record.msg).startswith("Invalid UTF-8")
)


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """Adds to "websockets-sansio" only what neither a setting nor an ASGI application can do.

    - ASGI hides pings and pongs, and a pong is all that the site hears from a waiting player.
    - uvicorn keeps any number of a message's fragments, and of pongs that are never read.
    - It keeps a browser's headers while the socket is open, which breaks the memory budget.
    """

    @property
    def caller(self) -> int | None:
        """Whom the site hears when anything arrives, if that counts. The consumer sets it."""
        state: dict[str, Any] = self.scope["state"] if self.handshake_complete else {}
        return state.get("caller")

    @property
    def is_worth_probing(self) -> bool:
        return not (self.close_sent or self.transport.is_closing() or self.caller is None)

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated and not self.handshake_complete:
            return self.transport.abort()  # A client has to wait for the answer.
        if (caller := self.caller) is not None:
            reachability.contact_log.hear(caller)
        super().data_received(data)
        unsent = self.transport.get_write_buffer_size()
        if len(self.frames) > MAX_FRAGMENTS or unsent > MAX_UNSENT_BYTES:
            self.transport.abort()
        return None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        event.headers.clear()  # The scope has its own copy.

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # A plain close waits for the dead line to take what is unsent.

    def probe(self) -> None:
        self.conn.send_ping(b"")
        self.transport.write(b"".join(self.conn.data_to_send()))


async def probe_sockets(server: ServerState) -> None:
    """Ping a few sockets every second, in turn, for ever.

    A client that waits for its opponent need not send anything, and its socket then looks the same
    as one whose network has failed. Only an answer counts as the site's hearing from it. uvicorn's
    keepalive is too seldom for that, and too costly if every socket had it this often.
    """
    waiting: list[object] = []
    while True:
        await asyncio.sleep(PROBE_SECONDS)
        waiting, probed = waiting or list(server.connections), 0
        while waiting and probed < SOCKETS_PER_PROBE:
            each = waiting.pop()
            if isinstance(each, WebSocketProtocol) and each.is_worth_probing:
                each.probe()
                probed += 1
