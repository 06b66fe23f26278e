"""Locks for things that have no row to lock, such as an empty queue."""

from django.db import connection

# Any numbers that nothing else in the database locks.
QUEUE = 0x464D5346
RATED_COUNT = 0x52415445


def lock_until_commit(number: int) -> None:
    """Take PostgreSQL's advisory lock. On SQLite, transactions take turns anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
