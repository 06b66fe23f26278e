"""uvicorn's sockets, made lighter."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class LightSockets(WebSocketsSansIOProtocol):
    def start_keepalive(self) -> None:
        """The handshake is over, and its two messages would be kept as long as the socket."""
        del self.request, self.response
        super().start_keepalive()

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after each message, which costs system calls. One may wait."""
        if self.read_paused or not self.queue.empty():
            return super().send_receive_event_to_app()
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False
        return None
