"""When the server was running. For whether players could reach it, see games.matches.reachability.

Each web process keeps an Uptime row going while it runs. Whatever no row covers was an outage,
be it a crash, a lost database or a laptop's closed lid.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.models import Uptime

HEARTBEAT_INTERVAL = timedelta(seconds=2)
MAX_GAP = 3 * HEARTBEAT_INTERVAL
"""A process that has not been heard for longer was not serving."""
RECONNECT_GRACE = timedelta(seconds=10)
"""Added to each outage, for the players to reconnect."""


class Heartbeat:
    """Keeps this process's Uptime row going."""

    def __init__(self) -> None:
        self.is_draining = False
        """It takes no new sockets, so it no longer shows that the site can be reached."""
        self._row = 0

    def beat(self) -> None:
        if self.is_draining:
            return
        now = timezone.now()
        unbroken = Uptime.objects.filter(pk=self._row, seen_at__range=(now - MAX_GAP, now))
        if not unbroken.update(seen_at=now):
            discard_future(Uptime.objects.all(), "seen_at", now)
            self._row = Uptime.objects.create(began_at=now, seen_at=now).pk

    def others_are_serving(self) -> bool:
        others = Uptime.objects.exclude(pk=self._row).aggregate(last=Max("seen_at"))["last"]
        return others is not None and timezone.now() - others <= 2 * HEARTBEAT_INTERVAL


heartbeat = Heartbeat()
"""This process's."""


def discard_future(rows: QuerySet[Any], end_field: str, now: datetime) -> None:
    """Cut rows off at `now`, or after the system clock steps back they would cover time to come."""
    ahead = rows.filter(**{f"{end_field}__gt": now + HEARTBEAT_INTERVAL})
    ahead.filter(began_at__gt=now).delete()
    ahead.update(**{end_field: now})


def last_seen() -> datetime | None:
    seen_at: datetime | None = Uptime.objects.aggregate(last=Max("seen_at"))["last"]
    return seen_at


def downtime_since(moment: datetime) -> timedelta:
    """Return how long no server has run since then, with time to reconnect after each outage."""
    now, down = timezone.now(), timedelta()
    # If no server has run, none has stopped.
    if now - moment <= HEARTBEAT_INTERVAL or last_seen() is None:
        return down
    rows = Uptime.objects.filter(seen_at__gte=moment - MAX_GAP).order_by("began_at")
    for began_at, seen_at in rows.values_list("began_at", "seen_at"):
        if began_at > moment:
            down += began_at - moment + RECONNECT_GRACE
        moment = max(moment, seen_at)
    return down + (now - moment + RECONNECT_GRACE if now - moment > MAX_GAP else timedelta())
