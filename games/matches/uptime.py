"""When the server was running. For whether players could reach it, see games.matches.contacts.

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

    def beat(self) -> None:
        if self.is_retiring:
            return
        now = timezone.now()
        unbroken = Uptime.objects.filter(pk=self._row, seen_at__range=(now - SILENCE, now))
        if not unbroken.update(seen_at=now):
            # If the system clock has stepped back, old rows must not vouch for the time to come.
            Uptime.objects.filter(seen_at__gt=now + BEAT, began_at__gt=now).delete()
            Uptime.objects.filter(seen_at__gt=now + BEAT).update(seen_at=now)
            self._row = Uptime.objects.create(began_at=now, seen_at=now).pk

    def is_relieved(self) -> bool:
        """Whether another process is serving."""
        others = Uptime.objects.exclude(pk=self._row).aggregate(last=Max("seen_at"))["last"]
        return others is not None and timezone.now() - others <= 2 * BEAT


pulse = Pulse()
"""This process's."""


def last_seen() -> datetime | None:
    seen_at: datetime | None = Uptime.objects.aggregate(last=Max("seen_at"))["last"]
    return seen_at


def downtime_since(moment: datetime) -> timedelta:
    now, down = timezone.now(), timedelta()
    if now - moment <= BEAT or last_seen() is None:  # If no server has run, none has stopped.
        return down
    rows = Uptime.objects.filter(seen_at__gte=moment - SILENCE).order_by("began_at")
    for began_at, seen_at in rows.values_list("began_at", "seen_at"):
        if began_at > moment:
            down += began_at - moment + WAY_BACK
        moment = max(moment, seen_at)
    return down + (now - moment + WAY_BACK if now - moment > SILENCE else timedelta())
