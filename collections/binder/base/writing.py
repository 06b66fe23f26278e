"""A transaction that a crowd may want at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection, transaction

_PATIENCE_SECONDS = 1
_turn = Lock()


@contextmanager
def atomic_in_turn() -> Iterator[None]:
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
