"""The site's own socket layer, under uvicorn, with an application that only echoes."""

import asyncio
import socket
import threading

import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from fmsf_site.server import wires
from fmsf_site.server.header_limits import BoundedHeads
from tests.support.site import PATIENCE, eventually

MOST = 100_000
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Echo:
    def __init__(self):
        self.scopes, self.heard, self.closes = [], 0, []
        self.server = uvicorn.Server(
            uvicorn.Config(
                self.serve,
                interface="asgi3",
                port=0,
                http=BoundedHeads,
                ws=wires.Wire,
                ws_max_size=MOST,
                lifespan="off",
                log_config=None,
            )
        )

    async def run(self):
        checker = asyncio.create_task(wires.cut_dead_lines(self.server.server_state))
        await self.server.serve()
        checker.cancel()

    async def serve(self, scope, receive, send):
        self.scopes.append(dict(scope))
        await receive()
        if scope["path"] == "/refuse":
            return await send({"type": "websocket.close"})
        if scope["path"] == "/fail":
            raise LookupError
        await send({"type": "websocket.accept"})
        while (event := await receive())["type"] == "websocket.receive":
            self.heard += 1
            if event.get("text") == "fail":
                raise LookupError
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
def check_seconds():
    return wires.CHECK_SECONDS


@pytest.fixture
def echo(monkeypatch, check_seconds):
    monkeypatch.setattr(wires, "CHECK_SECONDS", check_seconds)
    echo = Echo()
    (thread := threading.Thread(target=lambda: asyncio.run(echo.run()))).start()
    eventually(lambda: echo.server.started)
    yield echo
    echo.server.should_exit = True
    thread.join()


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
        pytest.param(frame(Opcode.TEXT, bytes(MOST + 1))[:14], 1009, id="too large"),
        pytest.param(
            frame(Opcode.TEXT, bytes(MOST), fin=False) + frame(Opcode.CONT, b"a")[:2],
            1009,
            id="too large in pieces",
        ),
    ],
)
def test_a_broken_frame_closes_the_socket_with_its_code(echo, sent, code):
    line, _ = echo.call()
    with line:
        line.sendall(sent)
        assert int.from_bytes(the_rest(line)[2:4]) == code
    assert eventually(lambda: echo.is_idle)
    assert echo.heard == 0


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
def test_a_bad_handshake_is_refused_and_never_reaches_the_application(echo, head):
    line, status = echo.call(head)
    line.close()
    assert 400 <= status < 500
    assert echo.scopes == []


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


def test_an_application_that_fails_is_logged_and_its_socket_closed(echo, caplog):
    with echo.connect() as client:
        client.send("fail")
        with pytest.raises(ConnectionClosed, match="1011"):
            client.recv(PATIENCE)
    assert "LookupError" in caplog.text


def test_the_application_hears_how_a_socket_closed(echo):
    with echo.connect() as client:
        client.close(4000)
    assert eventually(lambda: echo.closes) == [4000]
    echo.call()[0].close()
    assert eventually(lambda: echo.closes[1:]) == [1006]
    assert eventually(lambda: echo.is_idle)


def test_a_server_that_stops_says_that_it_is_restarting(echo):
    with echo.connect() as client:
        echo.server.should_exit = True
        with pytest.raises(ConnectionClosed, match="1012"):
            client.recv(PATIENCE)


@pytest.mark.parametrize("check_seconds", [0.3])
def test_a_silent_line_is_pinged_and_then_cut_but_one_that_answers_is_kept(echo):
    with echo.connect(ping_interval=None) as client:
        line, _ = echo.call()
        with line:
            assert the_rest(line) == b"\x89\x00"
        client.send("here")
        assert client.recv(PATIENCE) == "here"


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
