"""A cache backend that survives a Redis outage, so that rate limits keep working."""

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
    """Use Redis, and fall back on this process's memory while Redis fails."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis = RedisCache(location, params)
        self._memory = LocMemCache(location, params | {"OPTIONS": {"MAX_ENTRIES": 100_000}})
        self._outage = _outage_lock(location)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if not self._outage.locked():
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError as error:
                if self._outage.acquire(blocking=False):
                    logger.warning("Redis fails, so this process counts for itself: %s", error)
                    threading.Thread(target=self._wait_for_redis, name="cache", daemon=True).start()
        return getattr(self._memory, method)(*args, **kwargs)

    add = partialmethod(_call, "add")
    get = partialmethod(_call, "get")
    set = partialmethod(_call, "set")
    incr = partialmethod(_call, "incr")
    touch = partialmethod(_call, "touch")
    delete = partialmethod(_call, "delete")

    def _wait_for_redis(self) -> None:
        """Probe Redis until it is back. Runs on its own thread, so that no request waits."""
        while True:
            time.sleep(RETRY_SECONDS)
            with suppress(RedisError):
                # A write, since a Redis that is out of memory still answers reads.
                self._redis.set("probe", True, RETRY_SECONDS)
                break
        self._outage.release()
        logger.warning("Redis is back, and counts are shared again.")


@cache
def _outage_lock(location: str) -> threading.Lock:
    """Return the lock that is held during an outage. Django makes a cache for each thread."""
    return threading.Lock()
