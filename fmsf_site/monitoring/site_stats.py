"""Figures about the whole site, for the health checks and the metrics."""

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
from games.matches import downtime
from games.models import Match, Uptime
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import start

CeleryRole = Literal["beat", "worker"]

OUTAGE_ERRORS = (DatabaseError, OSError)
"""What these functions raise when the database or the disk is down."""

OVERDUE_AFTER = timedelta(seconds=30)
"""Many times longer than the periodic sweeps need."""


def web_processes() -> int:
    return Uptime.objects.filter(seen_at__gte=timezone.now() - downtime.MAX_GAP).count()


def overdue_matches() -> int:
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    return playing.filter(due_at__lt=timezone.now() - OVERDUE_AFTER).count()


def overdue_tournaments() -> int:
    """Count tournaments that should have started, or have a match result left unrecorded."""
    cutoff = timezone.now() - OVERDUE_AFTER
    unstarted = Tournament.objects.filter(
        status=Tournament.Status.REGISTERING, unattended=True, starts_at__lt=cutoff
    )
    unrecorded = (
        Table.objects.filter(tournament__status=Tournament.Status.RUNNING, ending="")
        .filter(match__status=Match.Status.OVER, match__ended_at__lt=cutoff)
        .exclude(match__sudden_death__status=Match.Status.PLAYING)
    )
    return sum(map(start.is_due, unstarted)) + unrecorded.values("tournament").distinct().count()


def backup_age() -> float:
    """Return the seconds since the last automatic backup, or infinity if there is none."""
    latest = automatic.latest_backup()
    return time.time() - latest.stat().st_mtime if latest else math.inf


def free_bytes() -> int:
    """Return the free space for the data folder or the backups, whichever has less."""
    folders = [settings.FMSF_DATA_DIR, settings.FMSF_BACKUP_DIR]
    return min(shutil.disk_usage(folder).free for folder in folders if folder.exists())


def record_heartbeat(role: CeleryRole) -> None:
    """Note that beat has sent a task, or that a worker has run one.

    The time goes in the cache, which is shared by exactly the processes that share a broker.
    """
    cache.set(f"heartbeat:{role}", time.time(), timeout=24 * 60 * 60)


def heartbeat_age(role: CeleryRole) -> float:
    """Return the seconds since the last heartbeat, or infinity if there has been none."""
    return time.time() - float(cache.get(f"heartbeat:{role}", "-inf"))
