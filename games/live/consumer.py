"""One client's socket to one match. docs/api.md describes the protocol."""

import asyncio
import logging
import math
from contextlib import suppress
from datetime import datetime
from typing import Any

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone

from binder.models.blocks import blocked_either_way
from fmsf_site.core.errors import Refusal
from games.live.hub import hub
from games.live.protocol import (
    INTERNAL_ERROR,
    TOO_MANY_SOCKETS,
    ArmMessage,
    MoveMessage,
    Ping,
    Say,
    read_message,
)
from games.live.rate_limits import clients
from games.live.room import Room
from games.live.room_loader import load_position
from games.live.threads import in_thread
from games.matches import reachability
from games.matches.decisions.commands import Arm, Arrive, Play
from games.matches.decisions.moves import require_seat
from games.matches.presenters import countdowns_of
from games.rules.protocol import Illegal, Json, Refused

logger = logging.getLogger(__name__)

BYTES_PER_MESSAGE = 64 * 1024
"""A huge frame counts as many messages."""
MESSAGES_PER_ARM = 15
"""A run of arms could keep a rival's move, in another process, stale until the window closed."""
TOO_FAST = "That is too many messages at once. Wait a moment, and try again."
FLOOD_PAUSE_SECONDS = 0.25
MAX_UNSENT_PHRASES = 16


class MatchConsumer(AsyncWebsocketConsumer):
    """Reads a client's messages, and sends it what its room holds.

    It has no channel of its own, since the relay has one for the whole process. One task reads
    from the socket. Another writes, and lasts only while there is something to send.
    """

    scope: Any
    room: Room
    pinged_at = math.inf
    is_dismissed = False
    held: tuple[tuple[int, Json], ...] = ()
    """The moves that wait for a window, each with the number that it would have in the log."""
    _unsent: tuple[Json, ...] = ()
    _shown_version, _shown_presence = -1, ""
    _shown_press: Json | None = None
    _shown_paused: tuple[int, ...] = ()
    _writer: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self._server_send = scope, send
        self.match_id: str = scope["url_route"]["kwargs"]["match_id"]
        self.user_id: int | None = scope["user"].pk
        self.signed_in_at: datetime = scope["signed_in_at"]
        await receive()  # It asks to connect.
        with suppress(ConnectionResetError):
            await self.connect()
            if hasattr(self, "room"):
                await self._listen(receive)

    async def base_send(self, event: Any) -> None:
        """Send an ASGI event, or raise ConnectionResetError if the socket is closed or closing."""
        try:
            await self._server_send(event)
        except (OSError, RuntimeError) as error:  # The second, once uvicorn itself has closed it.
            raise ConnectionResetError from error

    async def _listen(self, receive: Any) -> None:
        """Read until the socket closes.

        Channels' own loop makes a task, and crosses to a thread, for every message.
        """
        try:
            if self.user_id and self.room.position.absent_seat_of(self.user_id):
                await self.room.run(Arrive(self.user_id))
            self.room.presence.enter(self)
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"), event.get("bytes"))
                del event
        except Exception:
            await self._close_quietly(INTERNAL_ERROR)
            raise
        finally:
            self.is_dismissed = True
            if self._writer:
                self._writer.cancel()
            self.room.presence.leave(self)
            hub.leave(self.room)
            clients.release(self, self.client)

    async def connect(self) -> None:
        address, _ = self.scope.get("client") or ("", 0)
        try:
            position = await load_position(self.match_id)
        except Refusal:
            return await self.close()
        await self.accept()
        try:
            self.client = clients.admit(self, address)
        except Refusal as refusal:
            await self._refuse(refusal.detail)
            return await self.close(TOO_MANY_SOCKETS)
        self.scope.get("state", {})["caller"] = reachability.caller_at(address, self.user_id)
        self.message_limit = self.client.message_limit()
        self.room = hub.enter(position)
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_dismissed:
            return
        cost = 1 + len(text_data or bytes_data or "") // BYTES_PER_MESSAGE
        if not self.message_limit.take(cost):
            await self._refuse(TOO_FAST)
            # Nothing more is read meanwhile, so a flood backs up at its source.
            await asyncio.sleep(FLOOD_PAUSE_SECONDS)
            return
        try:
            match read_message(text_data):
                case Ping():
                    self.room.presence.note_ping(self)
                    await self._send({"type": "pong"})
                case MoveMessage(seq, move):
                    await self._submit(seq, move)
                    hub.moves += 1
                    self.message_limit.refund()  # The rules limit the moves that get played.
                    return
                case ArmMessage(seq, press):
                    await self._arm(seq, press)
                case Say(phrase):
                    await self._say(phrase)
        except (Refused, Refusal) as refusal:
            await self._refuse(str(refusal))
        except DatabaseError:
            logger.exception("Cannot store a move in match %s", self.match_id)
            await self._refuse("The site could not store your move. Try again.")

    async def _submit(self, seq: int, move: Json) -> None:
        require_seat(self.room.position, self.user_id)  # A spectator never holds anybody up.
        change = await self.room.run(Play(self.user_id, seq, move, timezone.now()))
        if change and not change.moves:
            match = change.after.match
            await self._send({"type": "held", "seq": match.seq})
            self.held += ((match.seq, match.held[-1]["move"]),)
            await self._refuse_unplayed_moves()

    async def _arm(self, seq: int | None, press: Json | None) -> None:
        position = self.room.position
        require_seat(position, self.user_id)
        if not self.message_limit.take(MESSAGES_PER_ARM - 1):
            raise Illegal(TOO_FAST)
        seq = position.match.seq if seq is None else seq
        await self.room.run(Arm(self.user_id, seq, press, timezone.now()))
        self._shown_version = -1  # A view is the answer, even if it shows the same Press.
        self.notify()

    async def _say(self, phrase: str) -> None:
        seat = self.room.position.seat_of(self.user_id)
        if seat is None:
            await self._send({"type": "hushed", "reason": "Only the players can speak."})
        elif not self.room.chat.try_to_speak(seat):
            await self._send({"type": "hushed", "reason": "Wait a little before you say more."})
        else:
            blocked = await in_thread(blocked_either_way, self.user_id)
            self.room.chat.say(seat, phrase, unheard_by=blocked)

    def notify(self) -> None:
        if not (self._writer or self.is_dismissed) and self._has_news():
            self._writer = asyncio.create_task(self._send_updates())

    def _has_news(self) -> bool:
        return bool(
            self._has_new_view()
            or tuple(self.room.position.paused()) != self._shown_paused
            or self.room.presence.message != self._shown_presence
            or self._unsent
        )

    def _has_new_view(self) -> bool:
        is_newer = self.room.position.match.version > self._shown_version
        return is_newer or self._armed_press() != self._shown_press

    def _armed_press(self) -> Json | None:
        position = self.room.position
        return position.armed_press(position.seat_of(self.user_id)) if position.match.held else None

    def enqueue(self, message: Json) -> None:
        self._unsent = (*self._unsent, message)[-MAX_UNSENT_PHRASES:]
        self.notify()

    def dismiss(self, code: int) -> None:
        if not self.is_dismissed:
            self.is_dismissed = True
            if self._writer:
                self._writer.cancel()
            self._writer = asyncio.create_task(self._close_quietly(code))

    async def _close_quietly(self, code: int | None = None) -> None:
        with suppress(ConnectionResetError):
            await self.close(code)

    async def _send_updates(self) -> None:
        """Send whatever is new. A client that reads slowly skips to the latest view."""
        room = self.room
        try:
            while self._has_news():
                position, paused = room.position, tuple(room.position.paused())
                if self._has_new_view():
                    self._shown_version, self._shown_paused = position.match.version, paused
                    self._shown_press = self._armed_press()
                    await self._send(room.view_for(self.user_id))
                    if self.held:
                        await self._refuse_unplayed_moves()
                elif paused != self._shown_paused:
                    self._shown_paused = paused
                    await self._send({"type": "time", **countdowns_of(position, timezone.now())})
                elif room.presence.message != self._shown_presence:
                    self._shown_presence = room.presence.message
                    await self.send(self._shown_presence)
                else:
                    message, self._unsent = self._unsent[0], self._unsent[1:]
                    await self._send(message)
        except ConnectionResetError:
            pass  # The client has gone, and the consumer is about to hear of it.
        except Exception:
            logger.exception("Cannot show match %s", self.match_id)
            await self._close_quietly()  # A client that reconnects is better off than one waiting.
        self._writer = None

    async def _refuse_unplayed_moves(self) -> None:
        """Tell the client of each held move that the match has passed without playing."""
        position = self.room.position
        while self.held and (self.held[0][0] < position.match.seq or not position.is_playing):
            (seq, record), self.held = self.held[0], self.held[1:]
            if not await self.room.was_played(seq, record):
                await self._refuse(
                    "A Press came first, so your move went back to you, unseen."
                    if seq < position.match.seq
                    else "The match is over."
                )

    async def _refuse(self, reason: str) -> None:
        await self._send({"type": "refused", "reason": reason})

    async def _send(self, message: Json) -> None:
        if not self.is_dismissed:
            await self.base_send({"type": "websocket.send", "text": orjson.dumps(message).decode()})
