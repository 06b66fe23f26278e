"""The folder of automatic backups. A file there is whole, since it gets its name last."""

from pathlib import Path

from django.conf import settings


def latest() -> Path | None:
    """The newest automatic backup."""
    folder: Path = settings.FMSF_BACKUP_DIR
    return max(folder.glob("fmsf-*.backup"), default=None)
