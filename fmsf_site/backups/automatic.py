"""Nightly and pre-migration backups, and the folder that holds them.

Every backup in the folder is complete, since a file gets its name only once it is written.
"""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from fmsf_site.backups import empty_site, schema
from fmsf_site.backups.archive import TEMP_FILE_GLOB
from fmsf_site.backups.create import back_up
from fmsf_site.core.commands import refusals_as_errors
from fmsf_site.core.errors import Refusal

_TIMESTAMP_GLOB = "????-??-??T??????Z"
_ABANDONED_AFTER = timedelta(days=1)


def back_up_nightly() -> Path | None:
    """Take the nightly backup, unless the site is empty.

    On an empty site, pruning could delete the very backup that is about to be restored.
    """
    if not empty_site.user_data_kinds(schema.models_after(schema.applied_migrations())):
        return None
    return _back_up_and_prune("nightly", prune_glob="nightly")


def back_up_before_migrating() -> None:
    """Back up a SQLite site. Whoever runs PostgreSQL chooses their own moment for an upgrade."""
    if connection.vendor != "sqlite" or not settings.FMSF_BACKUPS_KEPT:
        return
    with refusals_as_errors(
        "Nothing was migrated, since the backup failed. {} "
        "FMSF_BACKUPS_KEPT=0 migrates without one."
    ):
        if count := len(schema.applied_migrations()):
            occasion = f"before-migration-{count + 1}"
            path = _back_up_and_prune(occasion, prune_glob="before-migration-*", keep_one=True)
            print(f"Backed up to {path} before migrating.", file=sys.stderr)


def latest_backup() -> Path | None:
    return max(list_backups("*"), default=None)


def list_backups(occasion: str) -> list[Path]:
    """Return the backups for an occasion, oldest first. `occasion` may have wildcards."""
    folder: Path = settings.FMSF_BACKUP_DIR
    return sorted(folder.glob(f"fmsf-{_TIMESTAMP_GLOB}-{occasion}.backup"))


def backup_path(occasion: str, moment: datetime) -> Path:
    folder: Path = settings.FMSF_BACKUP_DIR
    return folder / f"fmsf-{moment.astimezone(UTC):%Y-%m-%dT%H%M%S}Z-{occasion}.backup"


def _back_up_and_prune(occasion: str, *, prune_glob: str, keep_one: bool = False) -> Path:
    path = backup_path(occasion, timezone.now())
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _delete_temp_files()
        back_up(path=path)
        if keep_one:  # Or a migration that fails at every start would displace older backups.
            _prune(occasion, newest=path, keep=1)
        if settings.FMSF_BACKUPS_KEPT:
            _prune(prune_glob, newest=path, keep=settings.FMSF_BACKUPS_KEPT)
    except OSError as error:
        raise Refusal("unwritable", f"Cannot use {path.parent}: {error.strerror}.") from error
    return path


def _prune(occasion: str, *, newest: Path, keep: int) -> None:
    """Delete all but `keep` backups. `newest` always stays, since the clock may have gone back."""
    others = [path for path in reversed(list_backups(occasion)) if path != newest]
    for path in others[keep - 1 :]:
        path.unlink(missing_ok=True)


def _delete_temp_files() -> None:
    """Delete the unfinished backups that killed processes left."""
    for path in settings.FMSF_BACKUP_DIR.glob(TEMP_FILE_GLOB):
        if path.stat().st_mtime < (timezone.now() - _ABANDONED_AFTER).timestamp():
            path.unlink(missing_ok=True)
