"""A limit on one account's API requests, far above any real use, that costs a request nothing."""

import threading

from cachetools import TTLCache
from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from fmsf_site.core.throttles.counters import RateCounter

BATCH_SIZE = 100
"""A process tells the others of an account's requests only after so many."""

_unreported: TTLCache[int, int] = TTLCache(maxsize=100_000, ttl=settings.FMSF_API_WINDOW)
_lock = threading.Lock()


class AccountRateThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if (user_id := request.user.pk) is None:
            return True  # Visitors only read, and the server's lanes make them take turns.
        with _lock:
            untold = _unreported.get(user_id, 0) + 1
            _unreported[user_id] = untold % BATCH_SIZE
        if untold < BATCH_SIZE:
            return True
        self._batches = RateCounter(f"requests by {user_id}", window=settings.FMSF_API_WINDOW)
        if self._batches.add() * BATCH_SIZE <= settings.FMSF_API_REQUESTS:
            return True
        with _lock:
            _unreported[user_id] = BATCH_SIZE - 1  # So that its next request is looked up too.
        return False

    def wait(self) -> float:
        return self._batches.seconds_left()
