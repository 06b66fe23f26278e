"""Figures about the whole site, for the health page and the metrics alike."""

import math
import shutil
import time
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError
from django.utils import timezone

from fmsf_site.backups import automatic
from games.matches import uptime
from games.models import Match, Uptime
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import start

OUTAGE_ERRORS = (DatabaseError, OSError)
"""What a reading raises when the thing that it asks is down."""

GRACE = timedelta(seconds=30)
"""Many times what the sweeps need."""


def web_processes() -> int:
    return Uptime.objects.filter(seen_at__gte=timezone.now() - uptime.MAX_GAP).count()


def overdue_matches() -> int:
    return Match.objects.filter(due_at__lt=timezone.now() - GRACE).count()


def overdue_tournaments() -> int:
    """Those that should have started, or have a result that was never taken in."""
    long_ago = timezone.now() - GRACE
    unstarted = Tournament.objects.filter(
        status=Tournament.Status.REGISTERING, unattended=True, starts_at__lt=long_ago
    )
    unread = (
        Table.objects.filter(tournament__status=Tournament.Status.RUNNING, ending="")
        .filter(match__status=Match.Status.OVER, match__ended_at__lt=long_ago)
        .exclude(match__sudden_death__status=Match.Status.PLAYING)
    )
    return sum(map(start.is_due, unstarted)) + unread.values("tournament").distinct().count()


def backup_age() -> float:
    """In seconds, and infinite if there is none."""
    latest = automatic.latest_backup()
    return time.time() - latest.stat().st_mtime if latest else math.inf


def free_bytes() -> int:
    """Where the data is, or the backups if there is less room there."""
    folders = [settings.FMSF_DATA_DIR, settings.FMSF_BACKUP_DIR]
    return min(shutil.disk_usage(folder).free for folder in folders if folder.exists())


CeleryRole = Literal["beat", "worker"]


def record_heartbeat(part: CeleryRole) -> None:
    cache.set(f"heartbeat:{part}", time.time(), timeout=24 * 60 * 60)


def heartbeat_age(part: CeleryRole) -> float:
    """In seconds, and infinite if it has not been heard."""
    return time.time() - float(cache.get(f"heartbeat:{part}", "-inf"))
