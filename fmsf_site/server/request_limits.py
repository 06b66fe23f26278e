"""Limits on the size and pace of a request: its address and headers, and its body."""

import asyncio
import time
from http import HTTPStatus
from typing import Any

import h11
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

from fmsf_site.core.errors import Refusal

_TOO_LARGE = "HTTP/1.1 431 Too Large\r\ncontent-type: text/plain\r\nconnection: close\r\n"


class HttpProtocol(H11Protocol):
    """uvicorn's HTTP protocol, with limits on a request's address and headers.

    It parses with h11. uvicorn's other parser, httptools, drops the body of a request that offers
    an upgrade, and Java's client offers `h2c` with every request.
    """

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.conn = h11.Connection(h11.SERVER, settings.FMSF_MAX_HEAD_BYTES)
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Feed h11 in pieces, since its own limit spares a head that arrives all at once."""
        if self.cycle is None or self.cycle.response_complete:
            self._start_waiting()
        while data and not self.transport.is_closing() and self in self.connections:
            if self.conn.their_state not in (h11.IDLE, h11.SEND_BODY):
                return super().data_received(data)  # It waits, unread, for the present answer.
            room = settings.FMSF_MAX_HEAD_BYTES - len(self.conn.trailing_data[0])
            if room <= 0:
                return self._refuse()
            piece, data = data[:room], data[room:]
            super().data_received(piece)
        return None

    def handle_events(self) -> None:
        earlier = self.cycle
        super().handle_events()
        if self.cycle is not earlier or self not in self.connections:  # A request or a socket.
            self._stop_waiting()

    def _unsupported_upgrade_warning(self) -> None:
        """Log nothing: a server is free to pass over an offer to upgrade."""

    def _start_waiting(self) -> None:
        # A browser opens connections that it may never use, and would show a 408 sent on one.
        self._deadline = self._deadline or self.loop.call_later(
            settings.FMSF_REQUEST_IDLE_TIMEOUT, self.transport.close
        )

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _refuse(self) -> None:
        limit = settings.FMSF_MAX_HEAD_BYTES // 1024
        text = f"A request's address and headers can be at most {limit} KB."
        self.transport.write(f"{_TOO_LARGE}content-length: {len(text)}\r\n\r\n{text}".encode())
        self.transport.close()


def limit_body(receive: Any, max_bytes: int) -> Any:
    """Wrap an ASGI `receive`, to refuse a body that is too large or too slow.

    Django would spool a body of any size to disk, at any pace, before a form could refuse it.
    """
    left = max_bytes
    deadline = time.monotonic() + settings.FMSF_REQUEST_TIMEOUT

    async def receive_some() -> Any:
        nonlocal left
        timeout = min(settings.FMSF_REQUEST_IDLE_TIMEOUT, deadline - time.monotonic())
        try:
            async with asyncio.timeout(timeout):
                message = await receive()
        except TimeoutError:
            detail = "That took too long to arrive. Go back, and send it again."
            raise Refusal("too-slow", detail, HTTPStatus.REQUEST_TIMEOUT) from None
        left -= len(message.get("body", b""))
        if left < 0:
            detail = (
                f"That is more than {max_bytes // 2**20} MB. Go back, and choose a smaller file."
            )
            raise Refusal("too-large", detail, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return message

    return receive_some
