"""The backups that nobody has to ask for."""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from fmsf_site.backups import empty_site, folder, schema
from fmsf_site.backups.create import back_up
from fmsf_site.core.errors import Refusal


def nightly() -> Path | None:
    """An empty site takes none, which could push out the very backup that it is waiting for."""
    if not empty_site.own_data(schema.models_after(schema.applied())):
        return None
    return _shelve("nightly", among="nightly")


def before_migrating() -> None:
    """For SQLite. Whoever runs PostgreSQL chooses their own moment for an upgrade."""
    if connection.vendor != "sqlite" or not settings.FMSF_BACKUPS_KEPT:
        return
    try:
        if done := len(schema.applied()):
            path = _shelve(f"before-migration-{done + 1}", among="before-migration-*", once=True)
            print(f"Backed up to {path} before migrating.", file=sys.stderr)
    except Refusal as refusal:
        raise CommandError(
            f"Nothing was migrated, since the backup failed. {refusal.detail} "
            "FMSF_BACKUPS_KEPT=0 migrates without one."
        ) from refusal


def _shelve(occasion: str, *, among: str, once: bool = False) -> Path:
    path = folder.path_for(occasion, timezone.now())
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.clear_drafts()
        back_up(path=path)
        if once:  # A migration that fails at every start must not push out the older backups.
            folder.prune(occasion, newest=path, keep=1)
        if settings.FMSF_BACKUPS_KEPT:
            folder.prune(among, newest=path, keep=settings.FMSF_BACKUPS_KEPT)
    except OSError as error:
        raise Refusal("unwritable", f"Cannot use {path.parent}: {error.strerror}.") from error
    return path
