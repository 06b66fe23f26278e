"""Word about a match, carried between threads and between processes.

Word of a change holds only the match's id, and losing it only costs time: see Hub. Other word
says who is connected, or repeats a phrase.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from games.rules.protocol import Json

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

Hearer = Callable[[str, Json], None]
"""Takes the name of another process, and what it has passed on."""


class Relay:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel: str | None = None
        self._listeners: dict[str, Callable[[], None]] = {}
        self._hearers: dict[str, Hearer | None] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def _layer(self) -> Any:
        return get_channel_layer()

    def announce(self, match_id: str) -> None:
        """Tell every process. This may be called from any thread."""
        if self._loop and self._loop.is_running():
            # The in-memory layer is not thread-safe, so the server's loop does the sending.
            self._loop.call_soon_threadsafe(self._announce_from_loop, match_id)
        else:
            async_to_sync(self._publish)(match_id)

    def pass_on(self, match_id: str, word: Json) -> None:
        """Tell the other processes. This has to be called from the server's loop."""
        if self._channel:
            self._spawn(self._publish(match_id, word))

    def subscribe(
        self, match_id: str, listener: Callable[[], None], hearer: Hearer | None = None
    ) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._spawn(self._receive_forever())
        self._listeners[match_id], self._hearers[match_id] = listener, hearer
        self._spawn(self._update_group(match_id))

    def unsubscribe(self, match_id: str) -> None:
        del self._listeners[match_id], self._hearers[match_id]
        self._spawn(self._update_group(match_id))

    def _announce_from_loop(self, match_id: str) -> None:
        self._tell(match_id)
        self._spawn(self._publish(match_id))

    def _tell(self, match_id: str) -> None:
        if listener := self._listeners.get(match_id):
            listener()

    def _deliver(self, message: Json) -> None:
        if not message.get("word"):
            self._tell(message["id"])
        elif hearer := self._hearers.get(message["id"]):
            hearer(message["from"], message["word"])

    async def _publish(self, match_id: str, word: Json | None = None) -> None:
        message = {"type": "match.changed", "id": match_id, "from": self._channel, "word": word}
        await self._layer.group_send(_group(match_id), message)

    async def _update_group(self, match_id: str) -> None:
        while self._channel:
            change = (
                self._layer.group_add if match_id in self._listeners else self._layer.group_discard
            )
            try:
                await change(_group(match_id), self._channel)
            except Exception as error:
                logger.warning("Cannot follow match %s on the channel layer: %s", match_id, error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._tell(match_id)  # It may have changed while nobody here was listening.
                return

    async def _receive_forever(self) -> None:
        """One channel serves the whole process, however many sockets it has."""
        while True:
            try:
                self._channel = await self._layer.new_channel()
                for match_id in list(self._listeners):
                    await self._update_group(match_id)
                while True:
                    message = await self._layer.receive(self._channel)
                    if message["from"] != self._channel:
                        self._deliver(message)
            except Exception as error:
                logger.warning("Cannot listen on the channel layer: %s", error)
                await asyncio.sleep(RETRY_SECONDS)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.warning("The channel layer failed: %s", error)


def _group(match_id: str) -> str:
    return f"match.{match_id}"


relay = Relay()
