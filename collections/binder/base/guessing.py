"""Limits on guessing codes and passwords.

Only wrong guesses count, and they count against an account. A whole faire may share one address,
so an address is never shut out: many misses from it only leave each account fewer guesses.
"""

import hashlib
import math
import time
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.core.cache import cache

from binder.base.refusals import Refusal


class TooManyGuesses(Refusal):
    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        detail = f"Too many wrong tries. Wait {wait}, then try again."
        super().__init__("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
        self.seconds = seconds


class Guesser:
    """Somebody who tries secrets of one kind, as or against one account, from one address."""

    def __init__(self, kind: str, *, account: object, address: str = "") -> None:
        self._account = _Misses(f"{kind} account {account!r}")
        self._address = _Misses(f"{kind} address {address!r}")

    def judge(self, *, right: bool) -> None:
        """Count a guess, and raise TooManyGuesses if its answer has to be withheld.

        Call this after testing the guess and before acting on it. That way guesses sent side by
        side cannot all slip under the limit, and right ones never use it up.
        """
        if right:
            self.check()
        else:
            self._address.add()
            self._refuse_at(self._account.add() - 1)

    def check(self) -> None:
        self._refuse_at(self._account.count())

    def forgive(self) -> None:
        self._account.clear()

    def _refuse_at(self, earlier_misses: int) -> None:
        suspect = self._address.count() > settings.FMSF_MISSES_PER_ADDRESS
        allowed = settings.FMSF_MISSES_WHEN_SUSPECT if suspect else settings.FMSF_MISSES_PER_ACCOUNT
        if earlier_misses >= allowed:
            raise TooManyGuesses(self._account.seconds_left())


class _Misses:
    """A count that all processes share, and that lapses a fixed time after its first miss."""

    def __init__(self, name: str) -> None:
        self._key = "misses:" + hashlib.sha256(name.encode()).hexdigest()

    def add(self) -> int:
        window = settings.FMSF_GUESSING_WINDOW
        counter = self._counter(cache.get_or_set(self._key, time.time() + window, window))
        if not cache.add(counter, 1, window):
            with suppress(ValueError):  # It lapsed just now.
                return cache.incr(counter)
        return 1

    def count(self) -> int:
        return int(cache.get(self._counter(cache.get(self._key)), 0))

    def seconds_left(self) -> int:
        return max(1, math.ceil(cache.get(self._key, 0) - time.time()))

    def clear(self) -> None:
        cache.delete(self._key)

    def _counter(self, lapses_at: float | None) -> str:
        return f"{self._key}:{lapses_at}"
