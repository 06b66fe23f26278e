"""The folder of automatic backups. A file there is whole, since it gets its name last."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from fmsf_site.backups.archive import DRAFTS

_ANY_TIME = "????-??-??T??????Z"
_ABANDONED_AFTER = timedelta(days=1)


def latest() -> Path | None:
    """The newest automatic backup."""
    return max(backups("*"), default=None)


def backups(occasion: str) -> list[Path]:
    """Oldest first. `occasion` may have wildcards."""
    folder: Path = settings.FMSF_BACKUP_DIR
    return sorted(folder.glob(f"fmsf-{_ANY_TIME}-{occasion}.backup"))


def path_for(occasion: str, moment: datetime) -> Path:
    folder: Path = settings.FMSF_BACKUP_DIR
    return folder / f"fmsf-{moment.astimezone(UTC):%Y-%m-%dT%H%M%S}Z-{occasion}.backup"


def prune(occasion: str, *, newest: Path, keep: int) -> None:
    """`newest` stays whatever its name, since the clock may once have been ahead."""
    others = [path for path in reversed(backups(occasion)) if path != newest]
    for path in others[keep - 1 :]:
        path.unlink(missing_ok=True)


def clear_drafts() -> None:
    """Those that a killed process left."""
    for draft in settings.FMSF_BACKUP_DIR.glob(DRAFTS):
        if draft.stat().st_mtime < (timezone.now() - _ABANDONED_AFTER).timestamp():
            draft.unlink(missing_ok=True)
