"""Who has a socket on one match, in this process or in another.

No result depends on this, so it is not stored: processes tell each other over the relay.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from games.live.relay import relay
from games.positions import Position
from games.rules.protocol import Json

SETTLE_SECONDS = 0.3
"""A crowd that arrives together is one change, and a page that reloads is none."""
FORGET_SECONDS = 7
"""A process that has said nothing for this long has died, and its sockets with it."""
SILENCE_SECONDS = 8
"""A client that sends pings, and has sent none for this long, has lost its signal."""


class _Roll(NamedTuple):
    users: list[int]
    visitors: int
    heard_at: float


class Company:
    def __init__(
        self, match_id: str, on_change: Callable[[], None], version: Callable[[], int]
    ) -> None:
        self._match_id = match_id
        self._on_change = on_change
        self._version = version
        self._here: Counter[int | None] = Counter()
        self._elsewhere: dict[str, _Roll] = {}
        self._users: set[int] = set()
        self._visitors = 0
        self._is_settling = False
        self._presence: Json = {}
        self._seats: object = None
        """Those that `_presence` was worked out for."""

    def enter(self, user_id: int | None) -> None:
        self._here[user_id] += 1
        self._recount()  # Now, so that nobody is first told that they are away.
        self._settle_soon()

    def leave(self, user_id: int | None) -> None:
        self._here[user_id] -= 1
        if not self._here[user_id]:
            del self._here[user_id]
        self._settle_soon()

    @property
    def elsewhere(self) -> Collection[str]:
        """The other processes that have, or lately had, a socket on this match."""
        return self._elsewhere

    def has_here(self, user_id: int | None) -> bool:
        return user_id is not None and user_id in self._here

    def presence(self, position: Position) -> Json:
        if self._seats is not position.seats:  # A step keeps the seats, and so the answer.
            connected = [seat.number for seat in position.people() if seat.user_id in self._users]
            watching = len(self._users) - len(connected) + self._visitors
            self._presence = {"type": "presence", "connected": connected, "watching": watching}
            self._seats = position.seats
        return self._presence

    def hear(self, process: str, word: Json) -> None:
        is_new = process not in self._elsewhere
        self._elsewhere[process] = _Roll(word["users"], word["visitors"], time.monotonic())
        if is_new and self._here:
            self.call_roll()
        self._recount_and_tell()

    def keep_in_touch(self, position: Position) -> None:
        """Called every few seconds. A table that is all in this process has nobody to tell."""
        if self._elsewhere:
            oldest = time.monotonic() - FORGET_SECONDS
            self._elsewhere = {p: r for p, r in self._elsewhere.items() if r.heard_at > oldest}
            self._recount_and_tell()
        if not self._users.issuperset([seat.user_id for seat in position.people()]):
            self.call_roll()
        elif self._elsewhere:
            relay.pass_to(self._elsewhere, self._match_id, self._word())

    def call_roll(self) -> None:
        """To every process. One that had not heard of this one answers, and tells it of moves."""
        relay.pass_on(self._match_id, self._word())

    def _settle_soon(self) -> None:
        if not self._is_settling:
            self._is_settling = True
            asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._settle)

    def _settle(self) -> None:
        self._is_settling = False
        self.call_roll()
        self._recount()
        self._on_change()

    def _word(self) -> Json:
        users, visitors, _ = self._own_roll()
        return {"about": "roll", "users": users, "visitors": visitors, "version": self._version()}

    def _own_roll(self) -> _Roll:
        return _Roll([user for user in self._here if user], self._here[None], time.monotonic())

    def _recount(self) -> None:
        rolls = [self._own_roll(), *self._elsewhere.values()]
        self._users = {user for roll in rolls for user in roll.users}
        self._visitors = sum(roll.visitors for roll in rolls)
        self._seats = None

    def _recount_and_tell(self) -> None:
        before = self._users, self._visitors
        self._recount()
        if before != (self._users, self._visitors):
            self._on_change()


class Attendance:
    """One socket's place in the company. A line can go dead long before it is closed."""

    def __init__(self, company: Company, user_id: int | None) -> None:
        self._company, self._user_id = company, user_id
        self._is_present = False
        self._silence: asyncio.TimerHandle | None = None
        self._arrive()

    def pinged(self) -> None:
        self._arrive()
        self._silence = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self.close)

    def close(self) -> None:
        self._stop_waiting()
        if self._is_present:
            self._is_present = False
            self._company.leave(self._user_id)

    def _arrive(self) -> None:
        self._stop_waiting()
        if not self._is_present:
            self._is_present = True
            self._company.enter(self._user_id)

    def _stop_waiting(self) -> None:
        if self._silence:
            self._silence.cancel()
