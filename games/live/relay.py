"""Messages about matches, carried between threads and, through Redis, between processes.

A message of a change holds the match's id, and perhaps what was stored. Losing one only costs time,
since the hub compares revisions. Other messages say who is connected, or carry a phrase.

A process has one channel, and all are in one group, so opening a match costs Redis nothing.
Messages that arise while a send is under way go together in the next.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from games.rules.protocol import Json

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2
FORGET_SECONDS = 7
"""A process that has said nothing for this long has died, and its sockets with it."""
BREAK_SECONDS = 4.5
"""After a silence this long, messages may be lost. The layer reconnects without telling us."""
EVERYBODY = "processes"

_Messages = list[tuple[str, Json | None]]
"""Each with its match's id. None says only that the match has changed."""


class Subscriber(Protocol):
    def refresh(self) -> None:
        """Act on news that the match has changed."""

    def receive(self, process: str, message: Json) -> None:
        """Act on a message from another process."""


class Relay:
    def __init__(self) -> None:
        self._on_joining: Callable[[], None] = lambda: None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channel: str | None = None
        self._heard_at: dict[str, float] = {}
        self._subscribers: dict[str, Subscriber] = {}
        self._outbox: defaultdict[str, _Messages] = defaultdict(list)
        self._sender: asyncio.Task[None] | None = None
        self._receiver: asyncio.Task[None] | None = None

    def start(self, *, on_joining: Callable[[], None]) -> None:
        """Listen. `on_joining` is called when a process is first heard, and after each break."""
        self._loop, self._on_joining = asyncio.get_running_loop(), on_joining
        if settings.FMSF_REDIS_URL:
            self._receiver = asyncio.create_task(self._receive_forever())

    def announce(self, match_id: str) -> None:
        """Tell every process that a match has changed. Only this is safe on any thread."""
        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(self._announce_from_loop, match_id)
        else:
            async_to_sync(self._send)(EVERYBODY, [(match_id, None)])

    def broadcast(self, match_id: str, message: Json) -> None:
        """Send a message to all the other processes."""
        if self._channel:
            self.send_to([EVERYBODY], match_id, message)

    def send_to(self, processes: Iterable[str], match_id: str, message: Json | None) -> None:
        if settings.FMSF_REDIS_URL:  # The in-memory layer leads to no other process.
            for process in processes:
                self._outbox[process].append((match_id, message))
            self._sender = self._sender or asyncio.create_task(self._empty_outbox())

    def subscribe(self, match_id: str, subscriber: Subscriber) -> None:
        self._subscribers[match_id] = subscriber

    def unsubscribe(self, match_id: str) -> None:
        del self._subscribers[match_id]

    def is_subscribed(self, match_id: str) -> bool:
        return match_id in self._subscribers

    def heartbeat(self) -> None:
        """Forget silent processes, and show the others that this one is alive."""
        oldest = time.monotonic() - BREAK_SECONDS
        self._heard_at = {process: at for process, at in self._heard_at.items() if at > oldest}
        self.broadcast(EVERYBODY, {})

    def _announce_from_loop(self, match_id: str) -> None:
        self._deliver("", [(match_id, None)])
        self.send_to([EVERYBODY], match_id, None)

    def _deliver(self, process: str, messages: _Messages) -> None:
        for match_id, message in messages:
            if not (subscriber := self._subscribers.get(match_id)):
                continue
            try:
                subscriber.receive(process, message) if message else subscriber.refresh()
            except Exception:
                logger.exception("Cannot follow a message about %s", match_id)

    def _note_process(self, process: str) -> None:
        now, last = time.monotonic(), self._heard_at.get(process)
        self._heard_at[process] = now
        if last is None or now - last > BREAK_SECONDS:
            self.send_to([process], EVERYBODY, {})  # So that it learns of this one.
            self._on_joining()

    async def _empty_outbox(self) -> None:
        try:
            while outbox := self._outbox:
                self._outbox = defaultdict(list)
                # Changes go first, or a broadcast could send a process to the database.
                for process in sorted(outbox, key=EVERYBODY.__eq__):
                    await self._send(process, outbox[process])
        except Exception as error:
            logger.warning("The channel layer failed: %s", error)
            self._outbox.clear()
        finally:
            self._sender = None

    async def _send(self, process: str, messages: _Messages) -> None:
        layer: Any = get_channel_layer()
        send = layer.group_send if process == EVERYBODY else layer.send
        await send(process, {"type": "match.words", "from": self._channel, "words": messages})

    async def _receive_forever(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = self._channel or await layer.new_channel()
                await layer.group_add(EVERYBODY, channel)
                self._channel = channel
                self.heartbeat()
                while True:
                    event = await layer.receive(channel)
                    if (sender := event["from"]) != channel:
                        if sender:  # A worker or a command has no channel.
                            self._note_process(sender)
                        self._deliver(sender, event["words"])
            except Exception as error:
                logger.warning("Cannot listen on the channel layer: %s", error)
                await asyncio.sleep(RETRY_SECONDS)


relay = Relay()
