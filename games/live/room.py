"""A match that this process has sockets for."""

import asyncio
import logging
import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import OperationalError
from django.utils import timezone

from fmsf_site.core.errors import Refusal
from games.live import remote_updates
from games.live.chat import Chat
from games.live.presence import Presence
from games.live.relay import relay
from games.live.room_loader import load_position
from games.live.threads import in_thread
from games.live.writer import writer
from games.matches import clocks, downtime, positions, queries, reachability
from games.matches.bot_pool import bot_pool
from games.matches.decisions import windows
from games.matches.decisions.change import Change, LoggedMove
from games.matches.decisions.commands import BotMove, Command, Tick
from games.matches.decisions.decide import decide
from games.matches.positions import Position
from games.matches.presenters import ViewBuilder
from games.matches.services.start import rng
from games.matches.services.ticks import bot_turns_due
from games.models import Match
from games.rules.protocol import Json, Refused

logger = logging.getLogger(__name__)

CHECK_SECONDS = downtime.HEARTBEAT_INTERVAL.total_seconds()
SOON_SECONDS = 3 * CHECK_SECONDS
BUSY_PAUSE_SECONDS = 0.05
"""How long to wait for another transaction that is writing the match."""
ATTEMPTS = 600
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
        """Keeps moves and deadlines in the order of their coming."""
        self._views: ViewBuilder | None = None
        self._last_moves: Sequence[LoggedMove] = ()
        self._is_stale = self._is_storing = self._is_closed = False
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at: datetime | None = None
        self._attended_at = position.match.attended_at
        self._set_timer()

    def refresh(self) -> None:
        """Do what is due, and read the match again."""
        self._is_stale = True
        self._wake()

    def catch_up_with(self, revision: int) -> None:
        """Read the match again if it has reached a revision that this room has not seen."""
        # A change on its way to the database accounts for one.
        if revision > self.position.match.revision + self._is_storing:
            self.refresh()

    def update(self, position: Position) -> None:
        """Take a committed position and show it, unless the room has a newer one."""
        if position.match.revision >= self.position.match.revision:
            self.position = position
            self._set_timer()
            self.presence.show(position)

    async def run(self, command: Command) -> Change | None:
        """Decide a command, commit its change and show it. Raises as `decide` does."""
        async with self._order:
            is_fresh = self._must_read_first() and await self._read()
            for _ in range(ATTEMPTS):
                try:
                    change = decide(self.position, command, timezone.now(), rng)
                except (Refused, Refusal):
                    if is_fresh:
                        raise
                    # Another process may have moved the match on, which would allow it.
                    is_fresh = await self._read()
                    continue
                if change is None or await self._commit(change):
                    return change
                is_fresh = await self._read()
                if self.position.match.revision == change.before.match.revision:
                    await asyncio.sleep(BUSY_PAUSE_SECONDS)
        raise OperationalError("Another transaction has held the match for too long.")

    def _must_read_first(self) -> bool:
        """Return whether time may be charged or called, and an outage may excuse some of it."""
        position, now = self.position, timezone.now()
        due_at, as_of = position.match.due_at, position.silences_as_of
        if due_at and due_at <= now and clocks.passed_deadlines(position, now):
            return True
        running = clocks.running_seats(position)
        return bool(running) and any(_silence_for(position, s, as_of).length for s in running)

    async def _read(self) -> bool:
        self._is_stale = False
        self.update(await load_position(self.position.match.id))
        return True

    async def _commit(self, change: Change) -> bool:
        self._is_storing = True
        try:
            if not await writer.commit(change):
                return False
        except Exception:
            self.refresh()  # It may have been stored all the same.
            raise
        finally:
            self._is_storing = False
        self._take_change(change.after, change.moves)
        if processes := self.presence.other_processes:
            relay.send_to(processes, change.after.match.id, remote_updates.describe_change(change))
        if change.changes_seats and change.after.silences:
            self.refresh()  # Whose silence counts depends on who is left.
        return True

    def _take_change(self, position: Position, moves: Sequence[LoggedMove]) -> None:
        """Show a change that has been committed, here or by another process."""
        self._last_moves = moves or self._last_moves
        positions.cache_state(position)
        self.update(position)

    async def was_played(self, seq: int, record: Json) -> bool:
        """Return whether the log has this move at this number."""
        if self._last_moves and self._last_moves[0].seq == seq:
            return self._last_moves[0].record == record
        match_id = self.position.match.id
        return await in_thread(queries.was_played, match_id=match_id, seq=seq, record=record)

    def receive(self, process: str, message: Json) -> None:
        if message["about"] == "phrase":
            return self.chat.receive(message)
        if message["about"] == "roll":
            self.presence.receive(process, message)
        elif position := remote_updates.apply_change(self.position, message):
            self._take_change(position, [LoggedMove(*move) for move in message["moves"]])
        return self.catch_up_with(message["revision"])

    def check_clocks(self) -> None:
        """Notice that time has stopped or started, or that the system clock has stepped."""
        position = self.position
        self._wake_when_due()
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
        """Wake when the match is due, if that is soon. The heartbeat looks again in time."""
        due_at = self.position.match.due_at
        if due_at is None or self._is_closed or (self._timer_at and self._timer_at <= due_at):
            return
        if (seconds := self._seconds_until_due() or 0) < SOON_SECONDS:
            if self._timer:
                self._timer.cancel()
            # The loop counts whole milliseconds, and would spin through the last part of one.
            self._timer = self._loop.call_later(math.ceil(seconds * 1000) / 1000, self._on_timer)
            self._timer_at = due_at

    def _on_timer(self) -> None:
        self._timer = self._timer_at = None
        self._wake_when_due()

    def _wake_when_due(self) -> None:
        if (seconds := self._seconds_until_due()) == 0:
            self._wake()
        elif seconds and seconds < SOON_SECONDS:
            self._set_timer()

    def _wake(self) -> None:
        if not (self._task or self._is_closed):
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._is_stale or self._seconds_until_due() == 0:
            try:
                await (self._read() if self._is_stale else self._tick())
            except Exception:
                logger.exception("Cannot keep up with match %s", self.position.match.pk)
                await asyncio.sleep(CHECK_SECONDS)
                self._is_stale = True
        self._task = None
        self._set_timer()

    async def _tick(self) -> None:
        """Do what is due. No thread waits while a bot thinks, and nor does a player's Press."""
        moves = []
        for turn in bot_turns_due(self.position, timezone.now()):
            answer = bot_pool.ask(turn)
            chosen = answer.result() if answer.done() else await asyncio.wrap_future(answer)
            moves.append(BotMove(turn.seat, turn.seq, chosen))
        await self.run(Tick(moves))

    def _seconds_until_due(self) -> float | None:
        due_at, now = self.position.match.due_at, timezone.now()
        if clocks.turn_began_in_future(self.position, now):
            return 0
        if due_at and self.presence.other_processes and windows.claims(self.position):
            due_at += windows.QUEUE_GRACE  # A rival Press may be on its way to the database there.
        return max((due_at - now).total_seconds(), 0) if due_at else None


def _silence_for(position: Position, seat: int, since: datetime) -> reachability.Silence:
    return reachability.contact_log.silence_since(since, besides=position.ignored_user(seat))
