"""Word about a match, carried between threads and between processes.

Word of a change holds the match's id, or a step that has been stored. Losing it only costs time:
see Hub. Other word says who is connected, or repeats a phrase.

A process has one channel, and all are in one group, so opening a match costs Redis nothing. What
has to be said while a message is on its way goes together in the next.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from games.rules.protocol import Json

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2
FORGET_SECONDS = 7
"""A process that has said nothing for this long has died, and its sockets with it."""
BREAK_SECONDS = 4.5
"""After a silence this long, word may have been lost. The layer reconnects without telling us."""
EVERYBODY = "processes"

Hearer = Callable[[str, Json], None]
"""Takes the name of another process, and what it has passed on."""
_Words = list[tuple[str, Json | None]]
"""Each with its topic. None says only that the match has changed."""


class _Listener(NamedTuple):
    on_change: Callable[[], None]
    on_word: Hearer


class Relay:
    def __init__(self) -> None:
        self._on_joining: Callable[[], None] = lambda: None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel: str | None = None
        self._heard_at: dict[str, float] = {}
        self._listeners: dict[str, _Listener] = {}
        self._outbox: defaultdict[str, _Words] = defaultdict(list)
        self._sender: asyncio.Task[None] | None = None
        self._receiver: asyncio.Task[None] | None = None

    @property
    def _layer(self) -> Any:
        return get_channel_layer()

    def start(self, *, on_joining: Callable[[], None]) -> None:
        """Listen. `on_joining` is called when a process is first heard, and after each break."""
        self._loop, self._on_joining = asyncio.get_running_loop(), on_joining
        if settings.FMSF_REDIS_URL:
            self._receiver = asyncio.create_task(self._receive_forever())

    def announce(self, match_id: str) -> None:
        """Tell every process. This alone may be called from any thread."""
        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(self._announce_from_loop, match_id)
        else:
            async_to_sync(self._send)(EVERYBODY, [(match_id, None)])

    def tell_others(self, match_id: str) -> None:
        """Like `announce`, of a change that this process knows of."""
        self.pass_to([EVERYBODY], match_id, None)

    def pass_on(self, topic: str, word: Json) -> None:
        """Tell all the other processes."""
        if self._channel:
            self.pass_to([EVERYBODY], topic, word)

    def pass_to(self, processes: Iterable[str], topic: str, word: Json | None) -> None:
        if settings.FMSF_REDIS_URL:  # The in-memory layer leads to no other process.
            for process in processes:
                self._outbox[process].append((topic, word))
            self._sender = self._sender or asyncio.create_task(self._empty_outbox())

    def subscribe(self, match_id: str, listener: Callable[[], None], hearer: Hearer) -> None:
        self._listeners[match_id] = _Listener(listener, hearer)

    def unsubscribe(self, match_id: str) -> None:
        del self._listeners[match_id]

    def is_subscribed(self, match_id: str) -> bool:
        return match_id in self._listeners

    def keep_in_touch(self) -> None:
        """Called every few seconds."""
        oldest = time.monotonic() - BREAK_SECONDS
        self._heard_at = {process: at for process, at in self._heard_at.items() if at > oldest}
        self.pass_on(EVERYBODY, {})

    def _announce_from_loop(self, match_id: str) -> None:
        self._deliver("", [(match_id, None)])
        self.tell_others(match_id)

    def _deliver(self, process: str, words: _Words) -> None:
        for topic, word in words:
            if not (listener := self._listeners.get(topic)):
                continue
            try:
                listener.on_word(process, word) if word else listener.on_change()
            except Exception:
                logger.exception("Cannot follow word of %s", topic)

    def _meet(self, process: str) -> None:
        now, last = time.monotonic(), self._heard_at.get(process)
        self._heard_at[process] = now
        if last is None or now - last > BREAK_SECONDS:
            self.pass_to([process], EVERYBODY, {})  # So that it meets this one, too.
            self._on_joining()

    async def _empty_outbox(self) -> None:
        try:
            while outbox := self._outbox:
                self._outbox = defaultdict(list)
                # Steps go first, or word for everybody could send a process to the database.
                for process in sorted(outbox, key=EVERYBODY.__eq__):
                    await self._send(process, outbox[process])
        except Exception as error:
            logger.warning("The channel layer failed: %s", error)
            self._outbox.clear()
        finally:
            self._sender = None

    async def _send(self, process: str, words: _Words) -> None:
        send = self._layer.group_send if process == EVERYBODY else self._layer.send
        await send(process, {"type": "match.words", "from": self._channel, "words": words})

    async def _receive_forever(self) -> None:
        while True:
            try:
                channel = self._channel or await self._layer.new_channel()
                await self._layer.group_add(EVERYBODY, channel)
                self._channel = channel
                self.keep_in_touch()
                while True:
                    message = await self._layer.receive(channel)
                    if (sender := message["from"]) != channel:
                        if sender:  # A worker or a command has no channel.
                            self._meet(sender)
                        self._deliver(sender, message["words"])
            except Exception as error:
                logger.warning("Cannot listen on the channel layer: %s", error)
                await asyncio.sleep(RETRY_SECONDS)


relay = Relay()
