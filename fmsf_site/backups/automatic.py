"""The backups that nobody has to ask for."""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from fmsf_site.backups import empty_site, schema
from fmsf_site.backups.archive import TEMP_FILE_GLOB
from fmsf_site.backups.create import back_up
from fmsf_site.core.errors import Refusal


def back_up_nightly() -> Path | None:
    """An empty site takes none, which could push out the very backup that it is waiting for."""
    if not empty_site.user_data_kinds(schema.models_after(schema.applied_migrations())):
        return None
    return _shelve("nightly", among="nightly")


def back_up_before_migrating() -> None:
    """For SQLite. Whoever runs PostgreSQL chooses their own moment for an upgrade."""
    if connection.vendor != "sqlite" or not settings.FMSF_BACKUPS_KEPT:
        return
    try:
        if done := len(schema.applied_migrations()):
            path = _shelve(f"before-migration-{done + 1}", among="before-migration-*", once=True)
            print(f"Backed up to {path} before migrating.", file=sys.stderr)
    except Refusal as refusal:
        raise CommandError(
            f"Nothing was migrated, since the backup failed. {refusal.detail} "
            "FMSF_BACKUPS_KEPT=0 migrates without one."
        ) from refusal


def _shelve(occasion: str, *, among: str, once: bool = False) -> Path:
    path = backup_path(occasion, timezone.now())
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        clear_drafts()
        back_up(path=path)
        if once:  # A migration that fails at every start must not push out the older backups.
            prune(occasion, newest=path, keep=1)
        if settings.FMSF_BACKUPS_KEPT:
            prune(among, newest=path, keep=settings.FMSF_BACKUPS_KEPT)
    except OSError as error:
        raise Refusal("unwritable", f"Cannot use {path.parent}: {error.strerror}.") from error
    return path


_ANY_TIME = "????-??-??T??????Z"
_ABANDONED_AFTER = timedelta(days=1)


def latest_backup() -> Path | None:
    """The newest automatic backup."""
    return max(list_backups("*"), default=None)


def list_backups(occasion: str) -> list[Path]:
    """Oldest first. `occasion` may have wildcards."""
    folder: Path = settings.FMSF_BACKUP_DIR
    return sorted(folder.glob(f"fmsf-{_ANY_TIME}-{occasion}.backup"))


def backup_path(occasion: str, moment: datetime) -> Path:
    folder: Path = settings.FMSF_BACKUP_DIR
    return folder / f"fmsf-{moment.astimezone(UTC):%Y-%m-%dT%H%M%S}Z-{occasion}.backup"


def prune(occasion: str, *, newest: Path, keep: int) -> None:
    """`newest` stays whatever its name, since the clock may once have been ahead."""
    others = [path for path in reversed(list_backups(occasion)) if path != newest]
    for path in others[keep - 1 :]:
        path.unlink(missing_ok=True)


def clear_drafts() -> None:
    """Those that a killed process left."""
    for draft in settings.FMSF_BACKUP_DIR.glob(TEMP_FILE_GLOB):
        if draft.stat().st_mtime < (timezone.now() - _ABANDONED_AFTER).timestamp():
            draft.unlink(missing_ok=True)
