"""A cache that outlasts Redis, so that signing in and redeeming go on, and stay limited."""

import logging
import threading
import time
from contextlib import suppress
from functools import cache, partialmethod
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1


class RedisWithFallbackCache(BaseCache):
    """Redis, or for as long as that fails, this process's memory."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis = RedisCache(location, params)
        self._memory = LocMemCache(location, params | {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self._outage = _outage_at(location)

    def _ask(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if not self._outage.locked():
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError as error:
                if self._outage.acquire(blocking=False):
                    logger.warning("Redis fails, so this process counts for itself: %s", error)
                    threading.Thread(target=self._await_redis, name="cache", daemon=True).start()
        return getattr(self._memory, method)(*args, **kwargs)

    add = partialmethod(_ask, "add")
    get = partialmethod(_ask, "get")
    set = partialmethod(_ask, "set")
    incr = partialmethod(_ask, "incr")
    touch = partialmethod(_ask, "touch")
    delete = partialmethod(_ask, "delete")

    def _await_redis(self) -> None:
        """On a thread of its own, so that no request waits for a Redis that says nothing."""
        while True:
            time.sleep(RETRY_SECONDS)
            with suppress(RedisError):
                self._redis.set("probe", True, RETRY_SECONDS)  # A full one still answers reads.
                break
        self._outage.release()
        logger.warning("Redis is back, and counts are shared again.")


@cache
def _outage_at(location: str) -> threading.Lock:
    """Held while that Redis fails. Django makes a cache for each thread, and all have to know."""
    return threading.Lock()
