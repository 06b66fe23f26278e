"""A transaction that a crowd may want at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection, transaction

_PATIENCE_SECONDS = 1
_turn = Lock()


@contextmanager
def queued_atomic() -> Iterator[None]:
    """SQLite's waiting writers sleep and try again, so a process's threads queue here instead.

    That only saves time. The database's own lock still decides, so nobody waits here for long.
    """
    has_turn = connection.vendor == "sqlite" and _turn.acquire(timeout=_PATIENCE_SECONDS)
    try:
        with transaction.atomic():
            yield
    finally:
        if has_turn:
            _turn.release()


# Any numbers that nothing else in the database locks.
QUICK_PAIRING_LOCK = 0x464D5346
RATED_LIMITS_LOCK = 0x52415445


def lock_until_commit(number: int) -> None:
    """Take PostgreSQL's advisory lock. On SQLite, transactions take turns anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
