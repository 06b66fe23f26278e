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
        self.is_retiring = False
        """It takes no new sockets, so it no longer shows that the site can be reached."""
        self._row = 0
        self._stretch: tuple[datetime, datetime] | None = None

    def beat(self) -> None:
        if self.is_retiring:
            return
        now = timezone.now()
        unbroken = Uptime.objects.filter(pk=self._row, seen_at__gte=now - SILENCE)
        if self._stretch and unbroken.update(seen_at=now):
            self._stretch = self._stretch[0], now
        else:
            self._row = Uptime.objects.create(began_at=now, seen_at=now).pk
            self._stretch = now, now

    def is_relieved(self) -> bool:
        """Whether another process is serving. For a retiring one, that stands in for its beat."""
        others = Uptime.objects.exclude(pk=self._row).aggregate(last=Max("seen_at"))["last"]
        if others is None or timezone.now() - others > 2 * BEAT:
            return False
        if self._stretch and others - self._stretch[1] <= SILENCE:
            self._stretch = self._stretch[0], max(others, self._stretch[1])
        return True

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
    return downtimes_since([moment])[0]


def downtimes_since(moments: list[datetime]) -> list[timedelta]:
    now = timezone.now()
    if not (old := [moment for moment in moments if now - moment > BEAT]):
        return [timedelta()] * len(moments)
    rows = Uptime.objects.filter(seen_at__gte=min(old) - SILENCE).order_by("began_at")
    stretches = list(rows.values_list("began_at", "seen_at"))
    if not stretches and last_seen() is None:
        return [timedelta()] * len(moments)  # No server has ever run here, so none has stopped.
    return [_uncovered(moment, now, stretches) for moment in moments]


def _uncovered(
    moment: datetime, now: datetime, stretches: list[tuple[datetime, datetime]]
) -> timedelta:
    down = timedelta()
    if now - moment <= BEAT:
        return down
    for began_at, seen_at in stretches:
        if began_at > moment:
            down += began_at - moment + WAY_BACK
        moment = max(moment, seen_at)
    return down + (now - moment + WAY_BACK if now - moment > SILENCE else timedelta())
