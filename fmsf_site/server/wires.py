"""One socket, between websockets' framing and the ASGI application.

uvicorn's own keeps some 9 KB for each: the handshake, two timers, a queue and an event.
"""

import asyncio
import random
from http import HTTPStatus
from typing import Any

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

from fmsf_site.server.handshakes import BadHandshake, Handshake, logger
from games.matches import contacts

Event = dict[str, Any]

CLOSING_SECONDS = 10
"""For a client to take what is left to send, and to answer the close."""
CHECK_SECONDS = 15
"""A line that has been silent between two checks is pinged, and at the third it is cut."""
WIRES_AT_A_TIME = 100
PROBE_SECONDS = 1
WIRES_PROBED = 16
"""Each time. An answer from any two people shows that the site can be reached."""


class Wire(asyncio.Protocol):
    __slots__ = (
        "_clog",
        "_config",
        "_fragments",
        "_framing",
        "_handshake",
        "_inbox",
        "_is_paused",
        "_is_text",
        "_reader",
        "_server",
        "_silences",
        "_transport",
        "caller",
    )

    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self._config, self._server = config, server_state
        self._handshake: Handshake | None = None
        self._framing: Protocol | None = None
        self._inbox: list[Event] = []
        self._reader: asyncio.Future[None] | None = None
        self._clog: asyncio.Event | None = None
        self._fragments: bytearray | None = None
        self._is_paused = self._is_text = False
        self._silences = 0
        self.caller: int | None = None
        """Whom the site is hearing from when anything arrives, if that counts."""

    # What the transport calls.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._server.connections.add(self)  # type: ignore[arg-type]

    def data_received(self, data: bytes) -> None:
        if framing := self._framing:
            self._silences = 0
            if self.caller is not None:
                contacts.listener.hear(self.caller)
            framing.receive_data(data)
            for frame in framing.events_received():
                if isinstance(frame, Frame) and frame.opcode in DATA_OPCODES:
                    self._gather(frame, framing)
            self._flush(framing)
            self._set_flow()
        elif self._handshake:
            self._transport.abort()  # A client has to wait for the answer.
        else:
            self._begin(data)

    def pause_writing(self) -> None:
        self._clog = asyncio.Event()
        self._set_flow()

    def resume_writing(self) -> None:
        if clog := self._clog:
            self._clog = None
            clog.set()
            self._set_flow()

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(self)
        self.resume_writing()
        close = self._framing and (self._framing.close_rcvd or self._framing.close_sent)
        code = close.code if close else CloseCode.ABNORMAL_CLOSURE
        self._deliver({"type": "websocket.disconnect", "code": code})

    # What the application calls.

    async def receive(self) -> Event:
        while not self._inbox:
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        event = self._inbox.pop(0)
        if self._is_paused:
            self._set_flow()
        return event

    async def send(self, event: Event) -> None:
        if event["type"] == "websocket.close":
            return self._close(event.get("code") or CloseCode.NORMAL_CLOSURE, event.get("reason"))
        if self._clog:
            await self._clog.wait()
        framing = self._framing
        if self._transport.is_closing() or (framing and framing.state is not OPEN):
            raise ConnectionResetError("The socket is closed.")
        if framing is None:
            return self._accept(event)
        if (text := event.get("text")) is None:
            framing.send_binary(event["bytes"])
        else:
            framing.send_text(text.encode())
        return self._flush(framing)

    # What the server calls.

    def check_for_life(self) -> None:
        self._silences += 1
        if self._silences > 2:
            self._transport.abort()
        elif self._silences == 2:
            self.ping()

    def ping(self) -> None:
        if self._framing and self._framing.state is OPEN:
            self._framing.send_ping(b"")
            self._flush(self._framing)

    def retire(self, within: float) -> None:
        """uvicorn's warning of a shutdown. Only the application knows what to close together."""

    def shutdown(self) -> None:
        self._close(CloseCode.SERVICE_RESTART, status=HTTPStatus.SERVICE_UNAVAILABLE)
        self._transport.abort() if self._clog else self._transport.close()

    def _begin(self, head: bytes) -> None:
        try:
            self._handshake = Handshake(head, self._transport)
        except BadHandshake as bad:
            self._transport.write(bad.answer)
            return self._transport.close()
        self._inbox.append({"type": "websocket.connect"})
        return self._server.tasks.add(asyncio.create_task(self._run(self._handshake.scope)))

    async def _run(self, scope: dict[str, Any]) -> None:
        code = CloseCode.NORMAL_CLOSURE
        try:
            if the_rest := await self._config.loaded_app(scope, self.receive, self.send):
                await the_rest  # See HANDS_BACK.
        except Exception as error:
            code = CloseCode.INTERNAL_ERROR
            if not isinstance(error, ConnectionResetError):
                logger.exception("A socket's application failed")
        finally:
            self._close(code, status=HTTPStatus.INTERNAL_SERVER_ERROR)
            self._server.tasks.discard(asyncio.current_task())

    def _accept(self, event: Event) -> None:
        """The scope is emptied, since every middleware would keep it while the socket is open."""
        assert self._handshake
        assert event["type"] == "websocket.accept"
        self._transport.write(self._handshake.acceptance(event))
        scope = self._handshake.scope
        if (user := scope.get("user")) is not None:
            address, _ = scope["client"] or ("", 0)
            self.caller = contacts.caller_at(address, user.pk)
        scope.clear()
        self._handshake = None
        self._framing = Protocol(SERVER, max_size=self._config.ws_max_size, logger=logger)

    def _close(
        self, code: int, reason: str | None = None, status: HTTPStatus = HTTPStatus.FORBIDDEN
    ) -> None:
        """With the code, or if the socket has yet to be accepted, with the status."""
        if self._transport.is_closing():
            return
        if self._handshake:
            self._transport.write(self._handshake.refusal(status))
            self._transport.close()
        elif self._framing and self._framing.state is OPEN:
            self._framing.send_close(code, reason or "")
            self._flush(self._framing)
            self._inbox.clear()
            self._deliver({"type": "websocket.disconnect", "code": code})
            self._set_flow()
            asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._transport.abort)

    def _gather(self, frame: Frame, framing: Protocol) -> None:
        data = frame.data
        if frame.opcode is not Opcode.CONT:
            self._is_text = frame.opcode is Opcode.TEXT
        if self._fragments is not None or not frame.fin:
            data = self._fragments or bytearray()
            data += frame.data
            self._fragments = None if frame.fin else data
        # What came just before the client's close still counts. After our own, nothing does.
        if not frame.fin or (framing.close_sent and not framing.close_rcvd_then_sent):
            return
        try:
            body = {"text": str(data, "utf-8")} if self._is_text else {"bytes": bytes(data)}
        except UnicodeDecodeError:
            framing.fail(CloseCode.INVALID_DATA, "That text is not UTF-8.")
        else:
            self._deliver({"type": "websocket.receive", **body})

    def _deliver(self, event: Event) -> None:
        self._inbox.append(event)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    def _flush(self, framing: Protocol) -> None:
        for data in framing.data_to_send():
            if not self._transport.is_closing():
                self._transport.write(data) if data else self._transport.close()

    def _set_flow(self) -> None:
        """A client that sends faster than it is heard, or does not read, is left to wait."""
        has_to_wait = len(self._inbox) > 1 or self._clog is not None
        if has_to_wait != self._is_paused and not self._transport.is_closing():
            self._is_paused = has_to_wait
            self._transport.pause_reading() if has_to_wait else self._transport.resume_reading()


async def cut_dead_lines(server: ServerState) -> None:
    """For ever. The checks are spread over their interval, so that no move waits for thousands."""
    while True:
        wires = [line for line in sorted(server.connections, key=id) if isinstance(line, Wire)]
        starts = range(0, len(wires) or 1, WIRES_AT_A_TIME)
        for start in starts:
            await asyncio.sleep(CHECK_SECONDS / len(starts))
            for wire in wires[start : start + WIRES_AT_A_TIME]:
                wire.check_for_life()


async def probe_lines(server: ServerState) -> None:
    """Ping a few sockets every second, for ever.

    A client that waits for its opponent need not send anything, and its socket then looks the same
    as one whose network has failed. Only an answer counts as the site's hearing from it.
    """
    while True:
        await asyncio.sleep(PROBE_SECONDS)
        lines: list[object] = list(server.connections)
        wires = [line for line in lines if isinstance(line, Wire) and line.caller is not None]
        for wire in random.sample(wires, min(len(wires), WIRES_PROBED)):
            wire.ping()
