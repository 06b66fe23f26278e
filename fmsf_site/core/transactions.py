"""Locks for transactions that many requests want at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection, transaction

# Advisory lock ids: any numbers that nothing else in the database uses.
QUICK_PAIRING_LOCK = 0x464D5346
RATED_LIMITS_LOCK = 0x52415445
SHEET_IMPORT_LOCK = 0x494D5054

_QUEUE_TIMEOUT_SECONDS = 1
_writer_lock = Lock()


@contextmanager
def queued_atomic() -> Iterator[None]:
    """Open a transaction. On SQLite, first queue behind this process's other threads.

    SQLite's waiting writers sleep and retry, which is slower than a queue. The database's own lock
    still decides who writes, so the wait here has a short timeout.
    """
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    is_locked = must_queue and _writer_lock.acquire(timeout=_QUEUE_TIMEOUT_SECONDS)
    try:
        with transaction.atomic():
            yield
    finally:
        if is_locked:
            _writer_lock.release()


def lock_until_commit(lock_id: int) -> None:
    """Take a PostgreSQL advisory lock. SQLite runs one write transaction at a time anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock_id])
