import logging
import subprocess
import sys
from datetime import datetime, timedelta
from threading import Thread

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from fmsf_site import CHECKOUT
from fmsf_site.backups import automatic

logger = logging.getLogger(__name__)

BACKUP_HOUR = 3
RETRY_SECONDS = 60 * 60
DONE_SECONDS = 2 * 24 * 60 * 60

_FMSF = [str(CHECKOUT / "manage.py")] if CHECKOUT else ["-c", "import fmsf_site.cli as c; c.fmsf()"]
COMMAND = [sys.executable, *_FMSF, "backup", "--nightly"]


@shared_task
def back_up_if_due() -> None:
    """Start the nightly backup if it is missing.

    Beat sends this every few minutes, so a laptop that slept through the night catches up.
    """
    due = _last_due_time()
    lock_key = f"nightly-backup:{due.date()}"
    if (
        settings.FMSF_BACKUPS_KEPT
        and not _has_backup_since(due)
        and cache.add(lock_key, True, RETRY_SECONDS)
    ):
        Thread(target=_run_backup_command, args=[lock_key], name="Backup").start()


def _last_due_time() -> datetime:
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    due = now.replace(hour=BACKUP_HOUR, minute=0, second=0, microsecond=0, fold=0)
    return due if due <= now else due - timedelta(days=1)


def _has_backup_since(due: datetime) -> bool:
    first, last = (automatic.backup_path("nightly", moment) for moment in (due, timezone.now()))
    return any(first <= path <= last for path in automatic.list_backups("nightly"))


def _run_backup_command(lock_key: str) -> None:
    """Back up in a separate process, so as not to slow this worker or the server around it."""
    result = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode:
        logger.error("The nightly backup failed. %s", result.stderr.strip())
    elif result.stdout:  # Mark it as done for workers on other machines, which lack this folder.
        cache.set(lock_key, True, DONE_SECONDS)
