"""Who is connected to one match, in this process or in another.

No result depends on this, so it is not stored: processes tell each other over the relay.
"""

import asyncio
import sys
import time
from collections.abc import Collection
from typing import NamedTuple

import orjson

from games.live.protocol import Socket
from games.live.relay import FORGET_SECONDS, relay
from games.matches.positions import Position
from games.rules.protocol import Json

SETTLE_SECONDS = 0.3
"""Changes wait this long, so that a crowd's arrival is one change and a page's reload is none."""
SILENCE_SECONDS = 8
"""A client that sends pings, and has sent none for this long, has lost its signal."""


class _Connected(NamedTuple):
    users: tuple[int, ...]
    visitors: int


class Presence:
    __slots__ = ("_here", "_is_settling", "_position", "_remote", "message", "sockets")

    def __init__(self, position: Position) -> None:
        self.sockets: list[Socket] = []
        self.message = ""
        """The `presence` message, as JSON text."""
        self._position = position
        self._here = _Connected((), 0)
        self._remote: dict[str, tuple[_Connected, float]] = {}
        self._is_settling = False

    @property
    def other_processes(self) -> Collection[str]:
        """The processes that have, or lately had, a socket on this match."""
        return self._remote

    def has_here(self, user_id: int | None) -> bool:
        return user_id in self._here.users

    def enter(self, socket: Socket) -> None:
        self.sockets.append(socket)
        self._here = self._connected_here()  # Now, so that nobody is first told that they are away.
        if len(self.sockets) == 1:
            self.broadcast(asks=True)
        self._update_message()
        socket.notify()
        self._settle_soon()

    def leave(self, socket: Socket) -> None:
        if socket in self.sockets:
            self.sockets.remove(socket)
        self._settle_soon()

    def note_ping(self, socket: Socket) -> None:
        """Note a sign of life, since a connection can go dead and recover without closing."""
        now = time.monotonic()
        if now - socket.pinged_at > SILENCE_SECONDS:
            self._settle_soon()
        socket.pinged_at = now

    def show(self, position: Position) -> None:
        """Have every socket send this new position."""
        known, self._position = self._position, position
        if position.seats is not known.seats:  # A move keeps the seats, and so the presence.
            self._update_message()
        # A secret change must not hurry a settling presence along, or that would betray it.
        if position.match.version != known.match.version or not self._is_settling:
            self._notify()

    def receive(self, process: str, message: Json) -> None:
        there = _Connected(tuple(message["users"]), message["visitors"])
        known = self._remote.get(process)
        self._remote[process] = there, time.monotonic()
        if known is None or message.get("asks"):
            relay.send_to([process], self._position.match.id, self._relay_message())
        if (known is None or known[0] != there) and self._update_message():
            self._notify()

    def heartbeat(self) -> None:
        """Forget silent processes, and update the rest. A table that is all here tells nobody."""
        oldest = time.monotonic() - FORGET_SECONDS
        silent = [process for process, (_, at) in self._remote.items() if at < oldest]
        for process in silent:
            del self._remote[process]
        if silent or self._connected_here() != self._here:
            self._settle_soon()
        elif not self._users().issuperset([seat.user_id for seat in self._position.people()]):
            self.broadcast()
        elif self._remote:
            relay.send_to(self._remote, self._position.match.id, self._relay_message())

    def broadcast(self, *, asks: bool = False) -> None:
        """Tell every process who is here. Each answers if asked, or if this one is new to it."""
        relay.broadcast(self._position.match.id, self._relay_message() | {"asks": asks})

    def _settle_soon(self) -> None:
        if not self._is_settling:
            self._is_settling = True
            asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._settle)

    def _settle(self) -> None:
        self._is_settling = False
        self._here = self._connected_here()
        if not self.sockets and relay.is_subscribed(self._position.match.id):
            return  # A page was reloaded, and the match has a new room.
        self.broadcast()
        self._update_message()
        self._notify()

    def _notify(self) -> None:
        for socket in self.sockets:
            socket.notify()

    def _relay_message(self) -> Json:
        return {"about": "roll", **self._here._asdict(), "revision": self._position.match.revision}

    def _connected_here(self) -> _Connected:
        oldest = time.monotonic() - SILENCE_SECONDS
        present = [socket.user_id for socket in self.sockets if socket.pinged_at > oldest]
        return _Connected(tuple(dict.fromkeys(filter(None, present))), present.count(None))

    def _users(self) -> set[int]:
        return set(self._here.users).union(*(there.users for there, _ in self._remote.values()))

    def _update_message(self) -> bool:
        """Rebuild `message`, and return whether it changed."""
        users, before = self._users(), self.message
        visitors = self._here.visitors + sum(there.visitors for there, _ in self._remote.values())
        connected = [seat.number for seat in self._position.people() if seat.user_id in users]
        watching = len(users) - len(connected) + visitors
        message = {"type": "presence", "connected": connected, "watching": watching}
        self.message = sys.intern(orjson.dumps(message).decode())
        return self.message != before
