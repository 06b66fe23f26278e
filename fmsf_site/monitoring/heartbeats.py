"""When beat last sent a task, and when a worker last ran one.

The stamps are in the cache, which is shared by exactly the processes that share a broker.
"""

import time
from typing import Literal

from django.core.cache import cache

Part = Literal["beat", "worker"]


def stamp(part: Part) -> None:
    cache.set(f"heartbeat:{part}", time.time(), timeout=24 * 60 * 60)


def age(part: Part) -> float:
    """In seconds, and infinite if it has not been heard."""
    return time.time() - float(cache.get(f"heartbeat:{part}", "-inf"))
