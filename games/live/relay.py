"""Word about a match, carried between threads and between processes.

Word of a change holds the match's id, or a step that has been stored. Losing it only costs time:
see Hub. Other word says who is connected, or repeats a phrase.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from games.rules.protocol import Json

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

Hearer = Callable[[str, Json], None]
"""Takes the name of another process, and what it has passed on."""


class _Listener(NamedTuple):
    on_change: Callable[[], None]
    on_word: Hearer | None
    on_joining: Callable[[], None]


class Relay:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel: str | None = None
        self._listeners: dict[str, _Listener] = {}
        self._outbox: defaultdict[str, list[tuple[str, Json]]] = defaultdict(list)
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

    def tell_others(self, match_id: str) -> None:
        """Like `announce`, of a change that this process knows of, and from the server's loop."""
        if settings.FMSF_REDIS_URL:
            self._spawn(self._publish(match_id))

    def pass_on(self, match_id: str, word: Json) -> None:
        """Tell the other processes. This has to be called from the server's loop."""
        if self._channel:
            self._spawn(self._publish(match_id, word))

    def pass_to(self, processes: Iterable[str], match_id: str, word: Json) -> None:
        """Like `pass_on`, but all that one process is told in a turn of the loop goes together."""
        if not self._outbox:
            self._spawn(self._empty_outbox())
        for process in processes:
            self._outbox[process].append((match_id, word))

    def subscribe(
        self,
        match_id: str,
        listener: Callable[[], None],
        hearer: Hearer | None = None,
        on_joining: Callable[[], None] | None = None,
    ) -> None:
        """`on_joining` is called once word can arrive, and again after each break."""
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            if settings.FMSF_REDIS_URL:  # The in-memory layer leads to no other process.
                self._spawn(self._receive_forever())
        self._listeners[match_id] = _Listener(listener, hearer, on_joining or listener)
        self._spawn(self._update_group(match_id))

    def unsubscribe(self, match_id: str) -> None:
        del self._listeners[match_id]
        self._spawn(self._update_group(match_id))

    def _announce_from_loop(self, match_id: str) -> None:
        if listener := self._listeners.get(match_id):
            listener.on_change()
        self.tell_others(match_id)

    def _deliver(self, message: Json) -> None:
        for match_id, word in message.get("words") or [(message["id"], message.get("word"))]:
            if not (listener := self._listeners.get(match_id)):
                continue
            if not word:
                listener.on_change()
            elif listener.on_word:
                listener.on_word(message["from"], word)

    async def _empty_outbox(self) -> None:
        outbox, self._outbox = self._outbox, defaultdict(list)
        for process, words in outbox.items():
            message = {"type": "match.words", "from": self._channel, "words": words}
            await self._layer.send(process, message)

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
                break
        if listener := self._listeners.get(match_id):
            listener.on_joining()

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
