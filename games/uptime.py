"""When the site could be reached. Time in which it could not counts against nobody.

Each web process keeps an Uptime row going while it runs. Whatever no row covers was an outage,
be it a crash, a lost database or a laptop's closed lid.
"""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from games.models import Uptime

BEAT = timedelta(seconds=2)
SILENCE = 3 * BEAT
"""A process that has not been heard for longer was not serving."""
WAY_BACK = timedelta(seconds=10)
"""Added to each outage, for the players to reconnect."""


class Pulse:
    def __init__(self) -> None:
        self._row = 0
        self._stretch: tuple[datetime, datetime] | None = None

    def beat(self) -> None:
        now = timezone.now()
        unbroken = Uptime.objects.filter(pk=self._row, seen_at__gte=now - SILENCE)
        if self._stretch and unbroken.update(seen_at=now):
            self._stretch = self._stretch[0], now
        else:
            self._row = Uptime.objects.create(began_at=now, seen_at=now).pk
            self._stretch = now, now

    def is_unbroken_since(self, moment: datetime) -> bool:
        """If so, there has been no outage since then, and the database need not be asked."""
        if self._stretch is None:
            return False
        began_at, seen_at = self._stretch
        return began_at <= moment and timezone.now() - seen_at <= SILENCE


pulse = Pulse()
"""This process's."""


def last_seen() -> datetime | None:
    seen_at: datetime | None = Uptime.objects.aggregate(last=Max("seen_at"))["last"]
    return seen_at


def downtime_since(moment: datetime) -> timedelta:
    now, down = timezone.now(), timedelta()
    if now - moment <= BEAT:
        return down
    rows = Uptime.objects.filter(seen_at__gte=moment - SILENCE).order_by("began_at")
    stretches = list(rows.values_list("began_at", "seen_at"))
    if not stretches and last_seen() is None:
        return down  # No server has ever run here, so none has stopped.
    for began_at, seen_at in stretches:
        if began_at > moment:
            down += began_at - moment + WAY_BACK
        moment = max(moment, seen_at)
    return down + (now - moment + WAY_BACK if now - moment > SILENCE else timedelta())
