"""Start-up steps for the data folder, the database and Redis. Each fails with one plain line."""

from contextlib import AbstractContextManager, nullcontext

import redis
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

MIGRATION_LOCK = 0x666D7366  # Any number will do. This one spells "fmsf".


def lock_data_folder() -> AbstractContextManager[object]:
    """Keep a second server off the data folder, until this one ends in any way.

    Servers can share a site only through both PostgreSQL and Redis. Otherwise each would have
    its own tables' sockets, tasks and counts of wrong guesses.
    """
    if connection.vendor == "postgresql" and settings.FMSF_REDIS_URL:
        return nullcontext()
    folder = settings.FMSF_DATA_DIR
    try:
        return FileLock(folder / "server.lock").acquire(blocking=False)
    except Timeout as error:
        raise CommandError(
            f"Another server is already using the data folder {folder}. "
            "Stop it first, or name another folder in FMSF_DATA_DIR."
        ) from error
    except OSError as error:
        raise CommandError(f"Cannot use the data folder {folder}: {error.strerror}.") from error


def migrate() -> None:
    if connection.vendor != "postgresql":
        _migrate_if_behind()
        return
    # Servers that share a database may start together. Closing the connection frees the lock.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        _migrate_if_behind()
    finally:
        connection.close()


def check_redis() -> None:
    if not settings.FMSF_REDIS_URL:
        return
    try:
        with redis.Redis.from_url(
            settings.FMSF_REDIS_URL, socket_connect_timeout=3, socket_timeout=3
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Cannot use the Redis that REDIS_URL names: {error}") from error


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _migrate_if_behind() -> None:
    # Asking is much quicker than running `migrate` with nothing to do.
    if has_pending_migrations():
        call_command("migrate", interactive=False, verbosity=0)
