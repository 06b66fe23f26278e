"""Transactions over the whole database: a snapshot to back up, and a lock to restore or migrate."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

from fmsf_site.core.errors import Refusal
from fmsf_site.server.startup import MIGRATION_LOCK

LOCK_TIMEOUT_SECONDS = 30


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a read-only transaction in which all queries see one moment, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            tables = _all_tables()
            with transaction.atomic(durable=True):
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                if tables:  # A table that a migration rewrote meanwhile would look empty.
                    cursor.execute(f"LOCK {tables} IN ACCESS SHARE MODE")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the writers' lock.
            try:
                yield
            finally:
                connection.rollback()


@contextmanager
def exclusive_transaction() -> Iterator[None]:
    """Open a transaction that blocks all other writers, and in which migrations can run."""
    # SQLite alters tables only with these checks off, and cannot turn them off in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic(durable=True):
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            _lock_all_tables()
        yield


def _lock_all_tables() -> None:
    """Lock all tables at once. Waiting for one while holding others could deadlock a server."""
    tables, deadline = _all_tables(), time.monotonic() + LOCK_TIMEOUT_SECONDS
    while tables:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK {tables} NOWAIT")
            return
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", "") != "55P03":  # lock_not_available
                raise
            if time.monotonic() > deadline:
                raise Refusal("busy", "The database stays busy. Stop the site first.") from error
            time.sleep(0.05)


def _all_tables() -> str:
    introspection = connection.introspection
    tables = introspection.django_table_names(only_existing=True, include_views=False)
    return ", ".join(map(connection.ops.quote_name, sorted(tables)))
