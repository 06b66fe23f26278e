"""uvicorn would read a request's address and headers at any length, and wait for them for ever."""

import asyncio

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_TOO_LARGE = "HTTP/1.1 431 Too Large\r\ncontent-type: text/plain\r\nconnection: close\r\n"


class BoundedHeads(HttpToolsProtocol):
    _held = 0
    """Bytes that the parser has been given since it last passed anything on."""
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self._start_waiting()
        while data and not self.transport.is_closing() and self in self.connections:
            room = settings.FMSF_MAX_HEAD_BYTES - self._held
            if not room:
                return self._refuse()
            piece, data = data[:room], data[room:]
            self._held += len(piece)
            super().data_received(piece)
        return None

    def on_headers_complete(self) -> None:
        self._held = 0
        self._stop_waiting()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def _start_waiting(self) -> None:
        # A browser opens connections that it may never use, and would show a 408 sent on one.
        self._deadline = self._deadline or self.loop.call_later(
            settings.FMSF_REQUEST_SILENCE, self.transport.close
        )

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _refuse(self) -> None:
        most = settings.FMSF_MAX_HEAD_BYTES // 1024
        words = f"A request's address and headers can be at most {most} KB."
        self.transport.write(f"{_TOO_LARGE}content-length: {len(words)}\r\n\r\n{words}".encode())
        self.transport.close()
