"""Restore a backup into an empty site, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection

from fmsf_site.backups import archive, empty_site, schema, sessions, tables
from fmsf_site.backups.transactions import exclusive_transaction
from fmsf_site.core.errors import Refusal


class Manifest(NamedTuple):
    """A backup's first JSON line."""

    made_at: datetime
    secret_key: str
    migrations: schema.Migrations


def restore(*, path: Path) -> datetime:
    """Restore the backup, migrate it to this version, and return when it was made."""
    with archive.read_lines(path) as lines:
        manifest = _read_manifest(lines)
        applied = schema.applied_migrations()
        old = schema.models_after(applied)
        _check_empty(old)  # Before any lock, so that a site in use is not held up.
        with exclusive_transaction():
            if applied != schema.applied_migrations():  # A server has just started, and migrated.
                applied = schema.applied_migrations()
                old = schema.models_after(applied)
            _check_empty(old)
            if applied == manifest.migrations:
                _load_tables(old, lines)
            else:
                schema.rebuild(old=old, migrations=manifest.migrations)
                _load_tables(schema.models_after(manifest.migrations), lines)
            # Newer migrations run with the backup's key, as they would have on the old site.
            with sessions.signing_with(manifest.secret_key):
                schema.apply_remaining()
            sessions.re_sign_sessions(old_key=manifest.secret_key)
    ContentType.objects.clear_cache()
    return manifest.made_at


def _read_manifest(lines: Iterator[Any]) -> Manifest:
    with _malformed_as_damaged():
        first: dict[str, Any] = next(lines, {})
        manifest = Manifest(
            datetime.fromisoformat(first["made_at"]),
            str(first["secret_key"]),
            frozenset((app, name) for app, name in first["migrations"]),
        )
    if not manifest.migrations <= schema.known_migrations():
        raise archive.too_new()
    if not (manifest.secret_key and schema.has_all_dependencies(manifest.migrations)):
        raise archive.damaged("its key or some of its migrations are missing")
    return manifest


def _check_empty(models: schema.Models) -> None:
    if kinds := empty_site.user_data_kinds(models):
        raise Refusal(
            "not-empty",
            f"This site is not empty: it has {kinds[0]}. "
            "Restore into a new data folder, or a new database.",
        )


def _load_tables(models: schema.Models, lines: Iterator[Any]) -> None:
    names = [model._meta.db_table for model in models.values()]
    connection.ops.execute_sql_flush(
        connection.ops.sql_flush(no_style(), names, reset_sequences=True)
    )
    remaining = dict(models)
    with _malformed_as_damaged():
        for header in lines:
            tables.load(remaining.pop(header["table"]), header, lines)
    if remaining:
        raise archive.damaged(f"it lacks the table {min(remaining)}")
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise archive.damaged(str(error).partition("\n")[0].rstrip(".")) from error


@contextmanager
def _malformed_as_damaged() -> Iterator[None]:
    """Report lines of the wrong shape as damage. Another program can write a valid checksum."""
    try:
        yield
    except (
        LookupError,
        TypeError,
        ValueError,
        ArithmeticError,
        RecursionError,
        ValidationError,
    ) as error:
        raise archive.damaged("its lines are not those of a backup") from error
