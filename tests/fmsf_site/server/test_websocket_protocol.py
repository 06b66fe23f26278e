"""Sockets on uvicorn as the site sets it up, with an application that only echoes."""

import asyncio
import socket
import threading
import time
from contextlib import suppress
from unittest.mock import AsyncMock, Mock

import pytest
import uvicorn
from django.contrib.auth.models import AnonymousUser
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from fmsf_site.server import uvicorn_server, websocket_protocol
from games.live import consumer
from games.matches import reachability
from tests.support.site import PATIENCE, eventually

MAX_BYTES = 100_000
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Echo:
    def __init__(self):
        self.scopes, self.heard, self.closes = [], 0, []
        config = uvicorn_server.uvicorn_config(self.serve)
        config.port, config.interface = 0, "asgi3"
        self.server = uvicorn.Server(config)

    async def run(self):
        prober = asyncio.create_task(websocket_protocol.probe_sockets(self.server.server_state))
        await self.server.serve()
        prober.cancel()

    async def serve(self, scope, receive, send):
        self.scopes.append(dict(scope))
        if scope["path"] == "/match":
            scope |= {"user": AnonymousUser(), "signed_in_at": None}
            route = {"url_route": {"kwargs": {"match_id": "a"}}}
            return await consumer.MatchConsumer()(scope | route, receive, send)
        await receive()
        if scope["path"] == "/hesitate":
            return self.closes.append((await receive())["code"])
        if scope["path"] == "/refuse":
            return await send({"type": "websocket.close"})
        if scope["path"] == "/fail":
            raise LookupError
        await send({"type": "websocket.accept"})
        if scope["path"] == "/player":
            scope["state"]["caller"] = 7
        while scope["path"] == "/talkative":
            await send({"type": "websocket.send", "bytes": bytes(60_000)})
        while (event := await receive())["type"] == "websocket.receive":
            self.heard += 1
            await send(event | {"type": "websocket.send"})
        return self.closes.append(event["code"])

    @property
    def address(self):
        return self.server.servers[0].sockets[0].getsockname()

    @property
    def is_idle(self):
        return not (self.server.server_state.connections or self.server.server_state.tasks)

    def connect(self, path="/", **options):
        return connect(f"ws://127.0.0.1:{self.address[1]}{path}", proxy=None, **options)

    def call(self, head=HANDSHAKE):
        """A bare connection, and the status that its request was answered with."""
        line = socket.create_connection(self.address, PATIENCE)
        line.sendall(head)
        return line, int(line.recv(4096).split()[1])


@pytest.fixture
def ping_seconds():
    return 60


@pytest.fixture
def echo(monkeypatch, settings, ping_seconds):
    settings.FMSF_MAX_FRAME_BYTES = MAX_BYTES
    monkeypatch.setattr(uvicorn_server, "PING_INTERVAL_SECONDS", ping_seconds)
    monkeypatch.setattr(uvicorn_server, "PING_TIMEOUT_SECONDS", 3 * ping_seconds)
    monkeypatch.setattr(websocket_protocol, "PROBE_SECONDS", 0.05)
    echo = Echo()
    (thread := threading.Thread(target=lambda: asyncio.run(echo.run()))).start()
    eventually(lambda: echo.server.started)
    yield echo
    echo.server.should_exit = True
    thread.join()


@pytest.fixture
def room(monkeypatch):
    """Stands in for the match behind a real consumer."""
    monkeypatch.setattr(consumer, "load_position", AsyncMock())
    monkeypatch.setattr(consumer, "hub", hub := Mock())
    return hub.enter.return_value


@pytest.fixture
def heard(monkeypatch):
    monkeypatch.setattr(reachability, "contact_log", Mock(hear=(callers := []).append))
    return callers


def frame(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def the_rest(line):
    return b"".join(iter(lambda: line.recv(4096), b""))


@pytest.mark.parametrize(
    ("sent", "whole"),
    [
        ("", ""),
        ("En garde ⚔", "En garde ⚔"),
        (b"\xff\x00", b"\xff\x00"),
        (["", "En ", "", "garde"], "En garde"),
        ([b"\xff", b"\x00"], b"\xff\x00"),
    ],
)
def test_a_message_arrives_whole_however_it_is_cut(echo, sent, whole):
    with echo.connect() as client:
        for _ in range(2):
            client.send(sent)
            assert client.recv(PATIENCE) == whole


def test_a_letter_may_be_split_between_frames_with_a_ping_between(echo):
    line, _ = echo.call()
    first, second = "⚔".encode()[:1], "⚔".encode()[1:]
    with line:
        line.sendall(frame(Opcode.TEXT, first, fin=False) + frame(Opcode.PING, b"?"))
        assert line.recv(4096) == b"\x8a\x01?"
        line.sendall(frame(Opcode.CONT, second))
        assert line.recv(4096)[2:] == "⚔".encode()


def test_the_application_is_told_who_asks_for_what(echo):
    with echo.connect("/a%20b/?c=d", additional_headers={"Cookie": "e=f"}):
        [scope] = echo.scopes
    assert (scope["path"], scope["query_string"]) == ("/a b/", b"c=d")
    assert (b"cookie", b"e=f") in scope["headers"]
    assert scope["client"][0] == "127.0.0.1"


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        pytest.param(frame(Opcode.TEXT, b"\xff"), 1007, id="not UTF-8"),
        pytest.param(Frame(Opcode.TEXT, b"a").serialize(mask=False), 1002, id="not masked"),
        pytest.param(frame(Opcode.CONT, b"a"), 1002, id="continues nothing"),
        pytest.param(frame(Opcode.TEXT, bytes(MAX_BYTES + 1))[:14], 1009, id="too large"),
        pytest.param(
            frame(Opcode.TEXT, bytes(MAX_BYTES), fin=False) + frame(Opcode.CONT, b"a")[:2],
            1009,
            id="too large in pieces",
        ),
    ],
)
def test_a_broken_frame_closes_the_socket_with_its_code(echo, caplog, sent, code):
    line, _ = echo.call()
    with line:
        line.sendall(sent)
        assert int.from_bytes(the_rest(line)[2:4]) == code
    assert eventually(lambda: echo.is_idle)
    assert echo.heard == 0
    assert caplog.text == ""


@pytest.mark.parametrize(
    "head",
    [
        HANDSHAKE.replace(b"Version: 13", b"Version: 8"),
        HANDSHAKE.replace(b"AAAAAAAAAAAAAAAAAAAAAA==", b"short"),
        HANDSHAKE.replace(b"GET", b"POST"),
        HANDSHAKE.replace(b"Host:", b"A: b\r\n" * 200 + b"Host:"),
        HANDSHAKE.replace(b"Host:", b"A: " + b"b" * 20_000 + b"\r\nHost:"),
    ],
    ids=["version", "key", "method", "many headers", "a long header"],
)
def test_a_bad_handshake_is_refused_and_never_reaches_the_application(echo, caplog, head):
    line, status = echo.call(head)
    line.close()
    assert 400 <= status < 500
    assert echo.scopes == []
    assert caplog.text == ""


@pytest.mark.parametrize("value", [b"\xff\xfe", "⚔".encode()])
def test_a_header_that_is_not_ascii_arrives_as_it_was_sent(echo, value):
    line, status = echo.call(HANDSHAKE.replace(b"Host:", b"Cookie: " + value + b"\r\nHost:"))
    line.close()
    assert status == 101
    assert (b"cookie", value) in echo.scopes[0]["headers"]


@pytest.mark.parametrize(("path", "status"), [("/refuse", "403"), ("/fail", "500")])
def test_a_socket_that_is_not_accepted_gets_a_status(echo, path, status):
    with pytest.raises(InvalidStatus, match=status), echo.connect(path):
        pass
    assert eventually(lambda: echo.is_idle)


def test_a_consumer_that_fails_is_logged_and_its_socket_closed(echo, room, caplog):
    room.presence.note_ping.side_effect = LookupError
    with echo.connect("/match") as client:
        client.send('{"type":"ping"}')
        with pytest.raises(ConnectionClosed, match="1011"):
            client.recv(PATIENCE)
    assert eventually(lambda: "LookupError" in caplog.text)


def test_a_consumer_that_answers_on_a_socket_just_closed_logs_nothing(echo, room, caplog):
    line, _ = echo.call(HANDSHAKE.replace(b"GET /", b"GET /match"))
    with line:
        line.sendall(frame(Opcode.TEXT, b'{"type":"ping"}') + frame(Opcode.TEXT, b"\xff"))
        the_rest(line)
    assert eventually(lambda: echo.is_idle)
    assert caplog.text == ""


def test_a_client_that_sends_before_it_is_accepted_is_cut(echo, caplog):
    with socket.create_connection(echo.address, PATIENCE) as line:
        line.sendall(HANDSHAKE.replace(b"GET /", b"GET /hesitate"))
        eventually(lambda: echo.scopes)
        line.sendall(frame(Opcode.CONT, b"a"))
        assert eventually(lambda: echo.closes) == [1006]
    assert caplog.text == ""


def test_nothing_is_compressed(echo):
    with echo.connect(compression="deflate") as client:
        assert "Sec-WebSocket-Extensions" not in client.response.headers


def test_the_application_hears_how_a_socket_closed(echo):
    with echo.connect() as client:
        client.close(4000)
    assert eventually(lambda: echo.closes) == [4000]
    echo.call()[0].close()
    assert eventually(lambda: echo.closes[1:]) == [1005]
    assert eventually(lambda: echo.is_idle)


def test_a_server_that_stops_says_that_it_is_restarting(echo):
    with echo.connect() as client:
        echo.server.should_exit = True
        with pytest.raises(ConnectionClosed, match="1012"):
            client.recv(PATIENCE)


@pytest.mark.parametrize("ping_seconds", [0.3])
def test_a_silent_line_is_pinged_and_then_cut_but_one_that_answers_is_kept(echo):
    with echo.connect(ping_interval=None) as client:
        line, _ = echo.call()
        with line:
            ping_and_close = the_rest(line)
        assert ping_and_close.startswith(b"\x89")
        client.send("here")
        assert client.recv(PATIENCE) == "here"


@pytest.mark.parametrize("ping_seconds", [0.3])
def test_a_dead_line_is_cut_however_much_is_waiting_for_it(echo):
    line, _ = echo.call(HANDSHAKE.replace(b"GET /", b"GET /talkative"))
    with line:
        assert eventually(lambda: echo.is_idle)


def test_a_player_who_only_answers_pings_is_heard(echo, heard):
    with echo.connect("/player", ping_interval=None):
        assert eventually(lambda: heard[:3] == [7, 7, 7])


def test_a_dead_line_is_not_heard_and_nor_is_a_client_that_does_not_count(echo, heard):
    line, _ = echo.call(HANDSHAKE.replace(b"GET /", b"GET /player"))
    with line, echo.connect() as client:
        client.send("here")
        for _ in range(3):
            assert line.recv(2) == b"\x89\x00"
        assert client.recv(PATIENCE) == "here"
        assert heard == []


@pytest.mark.parametrize(
    "again",
    [frame(Opcode.CONT, b"", fin=False), frame(Opcode.PING, bytes(125))],
    ids=["fragments", "pings"],
)
def test_a_client_cannot_make_the_server_queue_without_end(echo, again):
    line, _ = echo.call()
    deadline = time.monotonic() + PATIENCE / 2
    with line, suppress(ConnectionError):
        line.sendall(frame(Opcode.TEXT, b"", fin=False))
        while True:
            line.sendall(again * 1000)
            assert time.monotonic() < deadline
    assert eventually(lambda: echo.is_idle)


def test_a_client_that_does_not_read_is_not_read_from_and_loses_nothing(echo):
    line, _ = echo.call()
    message, sent = frame(Opcode.BINARY, bytes(60_000)), 0
    line.settimeout(1)
    with line:
        with pytest.raises(TimeoutError):  # noqa: PT012
            while sent < 2_000 * len(message):
                sent += line.send(message[sent % len(message) :])
        line.settimeout(PATIENCE)
        unread = sent // len(message) * 60_004
        while unread:
            more = line.recv(unread)
            assert more
            unread -= len(more)
    assert echo.heard == sent // len(message)
