"""Who has a socket on one match, in this process or in another.

No result depends on this, so it is not stored: processes tell each other over the relay.
"""

import asyncio
import sys
import time
from collections.abc import Collection
from typing import NamedTuple

import orjson

from games.live.relay import FORGET_SECONDS, relay
from games.live.sockets import Socket
from games.matches.positions import Position
from games.rules.protocol import Json

SETTLE_SECONDS = 0.3
"""A crowd that arrives together is one change, and a page that reloads is none."""
SILENCE_SECONDS = 8
"""A client that sends pings, and has sent none for this long, has lost its signal."""


class _Roll(NamedTuple):
    users: tuple[int, ...]
    visitors: int


class Presence:
    __slots__ = ("_elsewhere", "_here", "_is_settling", "_position", "presence", "sockets")

    def __init__(self, position: Position) -> None:
        self.sockets: list[Socket] = []
        self.presence = ""
        """The message that says who is connected."""
        self._position = position
        self._here = _Roll((), 0)
        self._elsewhere: dict[str, tuple[_Roll, float]] = {}
        self._is_settling = False

    @property
    def elsewhere(self) -> Collection[str]:
        """The other processes that have, or lately had, a socket on this match."""
        return self._elsewhere

    def has_here(self, user_id: int | None) -> bool:
        return user_id in self._here.users

    def enter(self, socket: Socket) -> None:
        self.sockets.append(socket)
        self._here = self._own_roll()  # Now, so that nobody is first told that they are away.
        if len(self.sockets) == 1:
            self.call_roll(asks=True)
        self._recount()
        socket.stir()
        self._settle_soon()

    def leave(self, socket: Socket) -> None:
        self.sockets.remove(socket)
        self._settle_soon()

    def pinged(self, socket: Socket) -> None:
        """A line can go dead long before it is closed, and come back."""
        now = time.monotonic()
        if now - socket.pinged_at > SILENCE_SECONDS:
            self._settle_soon()
        socket.pinged_at = now

    def show(self, position: Position) -> None:
        seats, self._position = self._position.seats, position
        if position.seats is not seats:  # A step keeps the seats, and so the presence.
            self._recount()
        self._stir()

    def hear(self, process: str, word: Json) -> None:
        roll, known = _Roll(tuple(word["users"]), word["visitors"]), self._elsewhere.get(process)
        self._elsewhere[process] = roll, time.monotonic()
        if known is None or word.get("asks"):
            relay.pass_to([process], self._position.match.id, self._word())
        if (known is None or known[0] != roll) and self._recount():
            self._stir()

    def keep_in_touch(self) -> None:
        """Called every few seconds. A table that is all in this process has nobody to tell."""
        oldest = time.monotonic() - FORGET_SECONDS
        silent = [process for process, (_, at) in self._elsewhere.items() if at < oldest]
        for process in silent:
            del self._elsewhere[process]
        if silent or self._own_roll() != self._here:
            self._settle_soon()
        elif not self._users().issuperset([seat.user_id for seat in self._position.people()]):
            self.call_roll()
        elif self._elsewhere:
            relay.pass_to(self._elsewhere, self._position.match.id, self._word())

    def call_roll(self, *, asks: bool = False) -> None:
        """To every process. Each answers if it is asked, or had not heard of this one."""
        relay.pass_on(self._position.match.id, self._word() | {"asks": asks})

    def _settle_soon(self) -> None:
        if not self._is_settling:
            self._is_settling = True
            asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._settle)

    def _settle(self) -> None:
        self._is_settling = False
        self._here = self._own_roll()
        if not self.sockets and relay.is_subscribed(self._position.match.id):
            return  # A page was reloaded, and the match has a new room.
        self.call_roll()
        self._recount()
        self._stir()

    def _stir(self) -> None:
        for socket in self.sockets:
            socket.stir()

    def _word(self) -> Json:
        return {"about": "roll", **self._here._asdict(), "version": self._position.match.version}

    def _own_roll(self) -> _Roll:
        oldest = time.monotonic() - SILENCE_SECONDS
        present = [socket.user_id for socket in self.sockets if socket.pinged_at > oldest]
        return _Roll(tuple(dict.fromkeys(filter(None, present))), present.count(None))

    def _users(self) -> set[int]:
        return set(self._here.users).union(*(roll.users for roll, _ in self._elsewhere.values()))

    def _recount(self) -> bool:
        """Whether that changed anything."""
        users, before = self._users(), self.presence
        visitors = self._here.visitors + sum(roll.visitors for roll, _ in self._elsewhere.values())
        connected = [seat.number for seat in self._position.people() if seat.user_id in users]
        watching = len(users) - len(connected) + visitors
        message = {"type": "presence", "connected": connected, "watching": watching}
        self.presence = sys.intern(orjson.dumps(message).decode())
        return self.presence != before
