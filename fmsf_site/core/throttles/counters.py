"""Counters in the cache, for rate limits that need no database."""

import hashlib
import math
import time
from contextlib import suppress
from http import HTTPStatus

from django.core.cache import cache

from fmsf_site.core.errors import Refusal


class RateCounter:
    """A count that all processes share. It expires `window` seconds after its first `add`."""

    def __init__(self, name: str, *, window: int) -> None:
        self._key = "count:" + hashlib.sha256(name.encode()).hexdigest()
        self._window = window

    def add(self) -> int:
        """Count one more, and return the new total."""
        expires_at = cache.get_or_set(self._key, time.time() + self._window, self._window)
        counter = self._counter_key(expires_at)
        if not cache.add(counter, 1, self._window):
            with suppress(ValueError):  # It expired just now.
                return cache.incr(counter)
        return 1

    def admit(self, item: str, *, limit: int) -> bool:
        """Count an item once in this window. Return False if `limit` was reached before it."""
        if self.total() >= limit:
            return False
        expires_at = cache.get_or_set(self._key, time.time() + self._window, self._window)
        seen = f"{self._counter_key(expires_at)}:{hashlib.sha256(item.encode()).hexdigest()}"
        return not cache.add(seen, True, self._window) or self.add() <= limit

    def total(self) -> int:
        return int(cache.get(self._counter_key(cache.get(self._key)), 0))

    def seconds_left(self) -> int:
        return max(1, math.ceil(cache.get(self._key, 0) - time.time()))

    def clear(self) -> None:
        cache.delete(self._key)

    def _counter_key(self, expires_at: float | None) -> str:
        return f"{self._key}:{expires_at}"


def limit_per_hour(name: str, limit: int, detail: str) -> None:
    """Count one more under `name`, and refuse with `detail` once an hour's count passes `limit`."""
    if RateCounter(name, window=60 * 60).add() > limit:
        raise Refusal("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
