"""Revoking the sockets of a user who may have lost access.

It goes through the database, so that it holds while Redis is down.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.matches.downtime import HEARTBEAT_INTERVAL
from games.models import Dismissal

KEPT_FOR = timedelta(minutes=10)
"""Longer than any transaction takes to commit, and than a process might be too busy to look."""


def close_sockets(*, user_id: int) -> None:
    """Close a user's sockets in every process, within seconds. Valid logins simply reconnect."""
    now = timezone.now()
    Dismissal.objects.filter(at__lt=now - KEPT_FOR).delete()
    row = Dismissal.objects.filter(pk=Dismissal.objects.create(user_id=user_id, at=now).pk)
    # Until the commit, their login still opens sockets.
    transaction.on_commit(lambda: row.update(at=timezone.now()), robust=True)


def recent_dismissals() -> list[tuple[int, datetime]]:
    """Return user ids, each with the time before which that user's sockets have to close."""
    now = timezone.now()
    # One in the future was made, and acted on, before the system clock stepped back.
    recent = Dismissal.objects.filter(at__range=(now - KEPT_FOR, now + HEARTBEAT_INTERVAL))
    return list(recent.values_list("user_id", "at"))
