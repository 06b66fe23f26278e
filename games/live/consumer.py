"""One client's socket to one match. docs/api.md describes the protocol."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from typing import Any

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone

from binder.base.blocks import kept_apart
from binder.base.refusals import Refusal
from games import positions, queries
from games.live.allowances import admitted
from games.live.company import Attendance
from games.live.messages import MoveMessage, Ping, Say, read_message
from games.live.rooms import hub
from games.live.threads import in_thread
from games.rules.protocol import Json, Refused
from games.services.arriving import arrive, expected_seat
from games.services.playing import Held

logger = logging.getLogger(__name__)

SIGNED_OUT = 4401
TOO_MANY_SOCKETS = 4429
BYTES_TO_A_MESSAGE = 64 * 1024
"""A huge frame counts as many messages."""
FLOOD_PAUSE_SECONDS = 0.25


class MatchConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the relay has one for the whole process."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.match_id: str = scope["url_route"]["kwargs"]["match_id"]
        self.user_id: int | None = scope["user"].pk
        self.held: list[Held] = []
        self.is_dismissed = False
        self.signed_in_at: datetime = scope.get("signed_in_at") or timezone.now()
        self.scope, self.base_send = scope, send
        await receive()  # It asks to connect.
        try:
            position = await in_thread(_come_to, self.match_id, self.user_id)
        except Refusal:
            return await self.close()
        await self.accept()
        address, _ = scope.get("client") or ("", 0)
        try:
            with (
                admitted(user_id=self.user_id, address=address) as self.allowance,
                hub.room_for(position) as self.room,
            ):
                del position  # It would be kept for as long as the socket is open.
                await self._attend(receive)
        except Refusal as refusal:
            await self._refuse(refusal.detail)
            await self.close(TOO_MANY_SOCKETS)

    async def _attend(self, receive: Any) -> None:
        self.attendance = Attendance(self.room.company, self.user_id)
        self.showing = asyncio.create_task(self._keep_up())
        if self.user_id:
            hub.watch(self.user_id, self._dismiss)
        try:
            # Channels' own loop makes a task, and crosses to a thread, for every message.
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"), event.get("bytes"))
        finally:
            if self.user_id:
                hub.unwatch(self.user_id, self._dismiss)
            self.showing.cancel()
            self.attendance.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_dismissed:
            return
        if not self.allowance.take(1 + len(text_data or bytes_data or "") // BYTES_TO_A_MESSAGE):
            await self._refuse("That is too many messages at once. Wait a moment, and try again.")
            # Nothing more is read meanwhile, so a flood backs up at its source.
            await asyncio.sleep(FLOOD_PAUSE_SECONDS)
            return
        try:
            match read_message(text_data):
                case Ping():
                    self.attendance.pinged()
                    await self._send({"type": "pong"})
                case MoveMessage(seq, move):
                    await self._submit(seq, move)
                    hub.moves += 1
                    self.allowance.give_back()  # The rules limit the moves that get played.
                case Say(phrase):
                    await self._say(phrase)
        except (Refused, Refusal) as refusal:
            await self._refuse(str(refusal))
        except DatabaseError:
            logger.exception("Cannot store a move in match %s", self.match_id)
            await self._refuse("The site could not store your move. Try again.")

    async def _submit(self, seq: int, move: Json) -> None:
        held = await self.room.submit(user_id=self.user_id, seq=seq, data=move)
        if held:
            await self._send({"type": "held", "seq": held.seq})
            self.held.append(held)
            await self._return_outrun_moves()

    async def _say(self, phrase: str) -> None:
        seat = self.room.position.seat_of(self.user_id)
        if seat is None:
            await self._send({"type": "hushed", "reason": "Only the players can speak."})
        elif not self.room.talk.has_breath(seat):
            await self._send({"type": "hushed", "reason": "Wait a little before you say more."})
        else:
            self.room.talk.say(seat, phrase, unheard_by=await in_thread(kept_apart, self.user_id))

    def _dismiss(self, at: datetime) -> None:
        if self.signed_in_at <= at and not self.is_dismissed:
            self.is_dismissed = True
            self.showing.cancel()
            self.showing = asyncio.create_task(self._close_quietly(SIGNED_OUT))

    async def _close_quietly(self, code: int) -> None:
        with suppress(OSError):
            await self.close(code)

    async def _keep_up(self) -> None:
        company, talk = self.room.company, self.room.talk
        version, presence, heard = -1, None, talk.count
        try:
            async for position in self.room.changes():
                if position.match.version > version:
                    version = position.match.version
                    await self._send(self.room.view_for(self.user_id))
                    if self.held:
                        await self._return_outrun_moves()
                if presence != (presence := company.presence(position)):
                    await self._send(presence)
                if heard < talk.count:
                    said, heard = talk.since(heard, user_id=self.user_id), talk.count
                    for message in said:
                        await self._send(message)
        except OSError:
            pass  # The client has gone, and the consumer is about to hear of it.
        except Exception:
            logger.exception("Cannot show match %s", self.match_id)
            await self.close()  # A client that reconnects is better off than one left waiting.

    async def _return_outrun_moves(self) -> None:
        position = self.room.position
        while self.held and (self.held[0].seq < position.match.seq or not position.is_playing):
            seq, record = self.held.pop(0)
            if not await in_thread(
                queries.was_played, match_id=self.match_id, seq=seq, record=record
            ):
                await self._refuse(
                    "A Press came first, so your move went back to you, unseen."
                    if seq < position.match.seq
                    else "The match is over."
                )

    async def _refuse(self, reason: str) -> None:
        await self._send({"type": "refused", "reason": reason})

    async def _send(self, message: Json) -> None:
        if not self.is_dismissed:
            await self.send(orjson.dumps(message).decode())


def _come_to(match_id: str, user_id: int | None) -> positions.Position:
    position = positions.load(match_id)
    if user_id and expected_seat(position, user_id):
        arrive(match_id=match_id, user_id=user_id)
        return positions.load(match_id)
    return position
