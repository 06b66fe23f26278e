"""uvicorn, set up for this site."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings

from fmsf_site.server.request_limits import HttpProtocol
from fmsf_site.server.websocket_protocol import WebSocketProtocol, probe_sockets
from games.matches.bot_pool import bot_pool

LISTENER_COPIES = 63
SWITCH_INTERVAL_SECONDS = 0.001
"""How long a page's thread keeps the GIL from the event loop. A move waits for it many times."""
PING_INTERVAL_SECONDS = 15
PING_TIMEOUT_SECONDS = 30


def uvicorn_config(application: Callable[..., Any]) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        lifespan="off",
        loop=event_loop(),
        http=HttpProtocol,
        ws=WebSocketProtocol,
        ws_max_size=settings.FMSF_MAX_FRAME_BYTES,
        ws_ping_interval=PING_INTERVAL_SECONDS,
        ws_ping_timeout=PING_TIMEOUT_SECONDS,
        ws_per_message_deflate=False,  # Its buffers would be most of a socket's memory.
        log_config=None,
        access_log=settings.DEBUG,
        server_header=False,
        backlog=16_384,  # The system may allow fewer. Past it, a client waits for seconds.
        timeout_graceful_shutdown=3,
    )


class Server(uvicorn.Server):
    """Starts the hub with the server, and hands its matches over before stopping."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        from fmsf_site.asgi import application

        super().__init__(uvicorn_config(application))
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        from games.live.hub import hub

        _raise_open_file_limit()
        tune_garbage_collector()
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        await super().startup(sockets and [each for one in sockets for each in _with_copies(one)])
        self._prober = asyncio.create_task(probe_sockets(self.server_state))
        hub.start()
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from games.live.hub import hub
        from games.live.writer import writer

        for listener in [*self.servers, *(sockets or ())]:
            listener.close()
        for connection in list(self.server_state.connections):
            if isinstance(connection, HttpProtocol):  # A proxy would go on using them.
                connection.shutdown()
        handing_over = asyncio.create_task(hub.hand_over())
        while not (handing_over.done() or self.force_exit):
            await asyncio.wait([handing_over], timeout=0.1)
        handing_over.cancel()
        await super().shutdown(sockets)
        await writer.close()
        bot_pool.close()  # uvicorn ends by its signal, so no exit handler would.


def event_loop() -> str:
    """Name the event loop for uvicorn: uvloop, or on Windows its port, winloop.

    Neither of Python's own loops will do on Windows. The default one stops listening for good
    when a phone hangs up while it is being accepted, and psycopg refuses it. The other fails at
    512 sockets.
    """
    return "winloop:new_event_loop" if sys.platform == "win32" else "auto"


def _with_copies(listener: socket.socket) -> list[socket.socket]:
    """Copy a listener. uvloop accepts once for each descriptor in a turn, which may be long."""
    copies = 0 if sys.platform == "win32" else LISTENER_COPIES
    return [listener, *(listener.dup() for _ in range(copies))]


def _raise_open_file_limit() -> None:
    """Ask for as many open files as the system allows. A process usually starts with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS has a lower limit than it admits to.
            wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def tune_garbage_collector() -> None:
    """Make full collections, which stop every table, rare, and keep start-up's objects out.

    Each match's latest position survives the younger collections, so those have to come often
    enough to be short.
    """
    gc.freeze()
    gc.set_threshold(3_000, 2, 340)
