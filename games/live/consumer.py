"""One client's socket to one match. docs/api.md describes the protocol."""

import asyncio
import json
import logging
from contextlib import ExitStack
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone

from binder.base.refusals import Refusal
from games import positions, queries
from games.live.messages import MoveMessage, Ping, read_message
from games.live.rooms import hub
from games.live.threads import in_thread
from games.presenting import view_of
from games.rules.protocol import Json, Refused
from games.services.playing import Held, submit_move

logger = logging.getLogger(__name__)


class MatchConsumer(AsyncWebsocketConsumer):
    # The relay has one channel for the whole process, so a socket needs none of its own.
    channel_layer_alias = "none"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.match_id: str = scope["url_route"]["kwargs"]["match_id"]
        self.user_id: int | None = scope["user"].pk
        self.held: list[Held] = []
        # Unlike disconnect(), this cleans up after an error too.
        with ExitStack() as self.cleanup:
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        try:
            position = await in_thread(positions.load, self.match_id)
        except Refusal:
            await self.close()
            return
        await self.accept()
        self.room = self.cleanup.enter_context(hub.room_for(position))
        self.cleanup.callback(asyncio.create_task(self._send_views()).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            match read_message(text_data):
                case Ping():
                    await self._send({"type": "pong"})
                case MoveMessage(seq, move):
                    await self._submit(seq, move)
        except (Refused, Refusal) as refusal:
            await self._refuse(str(refusal))
        except DatabaseError:
            logger.exception("Cannot store a move in match %s", self.match_id)
            await self._refuse("The site could not store your move. Try again.")

    async def _submit(self, seq: int, move: Json) -> None:
        held = await in_thread(
            submit_move,
            match_id=self.match_id,
            user_id=self.user_id,
            seq=seq,
            data=move,
            arrived_at=timezone.now(),
        )
        if held:
            self.room.refresh()  # It has a new deadline to keep.
            await self._send({"type": "held", "seq": held.seq})
            self.held.append(held)
            await self._return_outrun_moves()

    async def _send_views(self) -> None:
        try:
            async for position in self.room.changes():
                await self._send(view_of(position, self.user_id))
                await self._return_outrun_moves()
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
        await self.send(text_data=json.dumps(message, separators=(",", ":")))
