"""A match that this process has sockets for."""

import asyncio
import logging
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from games.live import remote_updates
from games.live.chat import Chat
from games.live.presence import Presence
from games.live.relay import relay
from games.live.room_loader import load_position
from games.live.storage.writer import writer
from games.live.threads import in_thread
from games.matches import clocks, downtime, positions, reachability
from games.matches.bot_pool import bot_pool
from games.matches.positions import Position
from games.matches.presenters import ViewBuilder
from games.matches.services import fast_moves, ticks
from games.matches.services.fast_moves import Step, step_for_player
from games.matches.services.moves import HeldReceipt, require_seat, submit_move
from games.models import Match
from games.rules.protocol import Json

logger = logging.getLogger(__name__)

CHECK_SECONDS = downtime.HEARTBEAT_INTERVAL.total_seconds()
RELAY_SECONDS = 0.5
"""How long to wait for another process's step to be relayed, before reading the match again."""
ATTENDANCE_INTERVAL = timedelta(minutes=10)
"""How often it is stored that somebody is still at a match in which nothing happens."""


class Room:
    """Holds one match's position, and acts on its deadlines, for all its sockets here.

    It holds only what has been committed, so nothing is shown before it is stored.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.sockets = 0
        self.presence = Presence(position)
        self.chat = Chat(position.match.pk, self.presence.sockets)
        self._loop = asyncio.get_running_loop()
        self._order = asyncio.Lock()
        """Keeps moves and deadlines in the order of their coming, whichever path each takes."""
        self._views: ViewBuilder | None = None
        self._is_stale = self._is_storing = self._is_closed = False
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._attended_at = position.match.attended_at
        self._set_timer()

    def refresh(self) -> None:
        """Do what is due, and read the match again."""
        self._is_stale = True
        self._wake()

    def catch_up_with(self, version: int) -> None:
        """Read the match again if it has reached a version that this room has not seen."""
        # A step on its way to the database accounts for one.
        if version > self.position.match.version + self._is_storing:
            self.refresh()

    def compare_with(self, stored_version: int) -> None:
        """Catch up with the database, after giving other processes time to relay their steps."""
        if not self.presence.other_processes:
            self.catch_up_with(stored_version)
        elif stored_version > self.position.match.version:
            self._loop.call_later(RELAY_SECONDS, self.catch_up_with, stored_version)

    def update(self, position: Position) -> None:
        """Take a committed position and show it, unless the room has a newer one."""
        known = self.position.match
        if position.match.version >= known.version:
            self.position = position
            if position.match.due_at != known.due_at:
                self._set_timer()
            self.presence.show(position)

    async def submit(self, *, user_id: int | None, seq: int, data: Json) -> HeldReceipt | None:
        """Play a move by the fast path if possible, or else by `submit_move`. Raises Refused."""
        now = timezone.now()
        require_seat(self.position, user_id)  # A spectator never gets to hold anybody up.
        async with self._order:
            step = step_for_player(
                self.position, user_id=user_id, seq=seq, data=data, arrived_at=now
            )
            if await self._commit(step):
                return None
            move = partial(submit_move, match_id=self.position.match.id, user_id=user_id)
            if held := await in_thread(move, seq=seq, data=data, arrived_at=now):
                self.refresh()  # It has a new deadline to keep.
            return held

    async def _commit(self, step: Step | None) -> bool:
        """Store a step and show it, or return False to leave the move to the locked path."""
        if step is None:
            return False
        before = step.before
        if any(
            _silence_for(before, s, before.silences_as_of).length
            for s in clocks.running_seats(before)
        ):
            return False  # It has to be taken off the clock.
        self._is_storing, is_stored = True, False
        try:
            if step.needs_follow_up:
                is_stored = await in_thread(fast_moves.store_ending, step)
                return is_stored  # Like every locked change, it is announced and read back.
            if not (is_stored := await writer.store(step)):
                return False
        finally:
            self._is_storing = False
            if not is_stored:
                self.refresh()
        positions.cache_state(step.after)
        self.update(step.after)
        if processes := self.presence.other_processes:  # They read an ending back for themselves.
            message = remote_updates.describe_step(step) if step.after.is_playing else None
            relay.send_to(processes, step.after.match.id, message)
        return True

    def receive(self, process: str, message: Json) -> None:
        if message["about"] == "step":
            if position := remote_updates.apply_step(self.position, message):
                positions.cache_state(position)
                self.update(position)
            self.catch_up_with(message["version"])
        elif message["about"] == "roll":
            self.presence.receive(process, message)
            self.catch_up_with(message["version"])
        elif message["about"] == "phrase":
            self.chat.receive(message)

    def check_clocks(self) -> None:
        """Notice that time has stopped or started, or that the system clock has stepped."""
        position = self.position
        if self._seconds_until_due() == 0:
            self._wake()
        timed = [seat.number for seat in position.timed_people()]
        since = position.waiting_since()
        paused = [seat for seat in timed if _silence_for(position, seat, since).goes_on]
        if paused != position.paused():
            self.refresh()

    def take_attendance(self) -> bool:
        """Return whether it should be stored now that one of the players is here."""
        position, now = self.position, timezone.now()
        if position.is_playing:
            last_seen_at = max(self._attended_at, position.match.turn_began_at)
            is_due = now - last_seen_at > ATTENDANCE_INTERVAL
        else:
            is_due = position.match.status == Match.Status.OPEN
        if not (is_due and any(self.presence.has_here(s.user_id) for s in position.people())):
            return False
        self._attended_at = now
        return True

    def view_for(self, user_id: int | None) -> Json:
        """Return a user's view. Sockets that ask in one turn of the loop share the work."""
        if self._views is None or self._views.position is not self.position:
            self._views = ViewBuilder(self.position)
            self._loop.call_soon(setattr, self, "_views", None)
        return self._views.of(user_id)

    def close(self) -> None:
        self._is_closed = True
        if self._task:
            self._task.cancel()
        if self._timer:
            self._timer.cancel()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        seconds = self._seconds_until_due()
        if seconds is not None and not self._is_closed:
            self._timer = self._loop.call_later(seconds, self._wake)

    def _wake(self) -> None:
        if not (self._task or self._is_closed):
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        match_id = self.position.match.pk
        while self._is_stale or self._seconds_until_due() == 0:
            try:
                if self._seconds_until_due() == 0 and not await self._step_for_a_bot():
                    await self._advance(match_id)
                    self._is_stale = True
                if self._is_stale:
                    self._is_stale = False
                    self.update(await load_position(match_id))
            except Exception:
                logger.exception("Cannot keep up with match %s", match_id)
                await asyncio.sleep(CHECK_SECONDS)
                self._is_stale = True
        self._task = None
        self._set_timer()  # It may have fired a moment early.

    async def _step_for_a_bot(self) -> bool:
        position = self.position
        if self._is_stale or not (turns := ticks.bot_turns_due(position, timezone.now())):
            return False
        choice = await asyncio.wrap_future(bot_pool.ask(turns[0]))
        move = ticks.bot_move(position, turns[0], choice)
        async with self._order:
            return await self._commit(fast_moves.step_for(position, move, at=timezone.now()))

    async def _advance(self, match_id: str) -> None:
        """Do what is due by the locked path, with no thread waiting while a bot thinks."""
        async with self._order:
            turns = await in_thread(ticks.tick, match_id=match_id)
        if answers := [(turn, await asyncio.wrap_future(bot_pool.ask(turn))) for turn in turns]:
            async with self._order:
                await in_thread(ticks.play_bot_moves, match_id=match_id, answers=answers)

    def _seconds_until_due(self) -> float | None:
        due_at, now = self.position.match.due_at, timezone.now()
        if clocks.turn_began_in_future(self.position, now):
            return 0
        return max((due_at - now).total_seconds(), 0) if due_at else None


def _silence_for(position: Position, seat: int, since: datetime) -> reachability.Silence:
    return reachability.contact_log.silence_since(since, besides=position.ignored_user(seat))
