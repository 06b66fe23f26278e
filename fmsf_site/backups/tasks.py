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

HOUR = 3
RETRY_SECONDS = 60 * 60
REMEMBERED_FOR = 2 * 24 * 60 * 60

_FMSF = [str(CHECKOUT / "manage.py")] if CHECKOUT else ["-c", "import fmsf_site.cli as c; c.fmsf()"]
COMMAND = [sys.executable, *_FMSF, "backup", "--nightly"]


@shared_task
def back_up_if_due() -> None:
    """Beat asks every few minutes, so a laptop that slept through the night catches up."""
    night = _last_night()
    claim = f"nightly-backup:{night.date()}"
    if (
        settings.FMSF_BACKUPS_KEPT
        and not _is_shelved(night)
        and cache.add(claim, True, RETRY_SECONDS)
    ):
        Thread(target=_back_up, args=[claim], name="Backup").start()


def _last_night() -> datetime:
    now = timezone.localtime(timezone=timezone.get_default_timezone())
    night = now.replace(hour=HOUR, minute=0, second=0, microsecond=0, fold=0)
    return night if night <= now else night - timedelta(days=1)


def _is_shelved(night: datetime) -> bool:
    first, last = (automatic.backup_path("nightly", moment) for moment in (night, timezone.now()))
    return any(first <= path <= last for path in automatic.list_backups("nightly"))


def _back_up(claim: str) -> None:
    """In a process of its own, which holds up neither this worker nor a server's interpreter."""
    done = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        logger.error("The nightly backup failed. %s", done.stderr.strip())
    elif done.stdout:  # Workers on other machines may not see this folder.
        cache.set(claim, True, REMEMBERED_FOR)
