"""uvicorn, set up for this site."""

import socket
from collections.abc import Callable

import uvicorn
from django.conf import settings

from fmsf_site.server.heads import BoundedHeads
from games.thinking import thinkers


class Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None]) -> None:
        from fmsf_site.asgi import application

        super().__init__(
            uvicorn.Config(
                application,
                lifespan="off",
                http=BoundedHeads,
                ws="websockets-sansio",
                ws_max_size=settings.FMSF_MAX_FRAME_BYTES,
                ws_per_message_deflate=False,
                log_config=None,
                access_log=settings.DEBUG,
                server_header=False,
                timeout_graceful_shutdown=3,
            )
        )
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        from games.live.rooms import hub

        await super().startup(sockets)
        hub.start()
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        thinkers.close()  # uvicorn ends by its signal, so no exit handler would.
