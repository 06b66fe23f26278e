"""uvicorn's sockets, made lighter."""

import asyncio
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class LightSockets(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.queue = Inbox()  # type: ignore[assignment]

    def start_keepalive(self) -> None:
        """The handshake is over, and its headers would be kept as long as the socket."""
        self.request.headers.clear()
        self.response.headers.clear()
        super().start_keepalive()

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after each message, which costs system calls. One may wait."""
        if self.read_paused or not self.queue.empty():
            return super().send_receive_event_to_app()
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False
        return None


class Inbox:
    """A queue with one reader. asyncio's takes 3 KB even when it is empty."""

    __slots__ = ("_events", "_reader")

    def __init__(self) -> None:
        self._events: list[object] = []
        self._reader: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self._events

    def put_nowait(self, event: object) -> None:
        self._events.append(event)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    async def get(self) -> object:
        while not self._events:
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        return self._events.pop(0)
