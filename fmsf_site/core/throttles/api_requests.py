"""Throttle each account's API requests, at a rate far above any real use."""

import threading

from cachetools import TTLCache
from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from fmsf_site.core.throttles.counters import RateCounter

BATCH_SIZE = 100
"""A process reports an account's requests in batches, so most requests never touch the cache."""

_unreported: TTLCache[int, int] = TTLCache(maxsize=100_000, ttl=settings.FMSF_API_WINDOW)
_lock = threading.Lock()


class AccountRateThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if (user_id := request.user.pk) is None:
            return True  # Visitors only read, and the server queues their requests by address.
        with _lock:
            unreported = _unreported.get(user_id, 0) + 1
            _unreported[user_id] = unreported % BATCH_SIZE
        if unreported < BATCH_SIZE:
            return True
        self._batches = RateCounter(f"requests by {user_id}", window=settings.FMSF_API_WINDOW)
        if self._batches.add() * BATCH_SIZE <= settings.FMSF_API_REQUESTS:
            return True
        with _lock:
            _unreported[user_id] = BATCH_SIZE - 1  # So that its next request is checked too.
        return False

    def wait(self) -> float:
        return self._batches.seconds_left()
