"""When the site was hearing from people, and from whom.

Time counts against a player only while the site hears from somebody else. Without that, it cannot
tell a player who has walked away from a proxy or a Wi-Fi network that has failed.

Each web process notes whom it hears, and stores that as `Contact` rows at each heartbeat. A
server that is stopped, asleep or without its database stores none, which covers those outages too.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from heapq import nlargest
from operator import itemgetter
from threading import Lock
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from fmsf_site.core import lan
from games.matches import downtime
from games.matches.downtime import HEARTBEAT_INTERVAL, MAX_GAP, RECONNECT_GRACE
from games.models import Contact

VISITOR = 0
"""In place of a user's id: a person who is not known to be signed in."""
REMEMBERED_FOR = timedelta(minutes=10)
"""A move after a longer wait than this may have to ask the database."""


class Period(NamedTuple):
    """A `Contact` row. It has a user's id if only that user was heard."""

    began_at: datetime
    heard_at: datetime
    user_id: int | None


class Silence(NamedTuple):
    length: timedelta = timedelta()
    """How much of a wait does not count. It includes what is left of the time to reconnect."""
    goes_on: bool = False


class ContactLog:
    """Notes whom this process hears, and keeps a copy of what all processes have lately heard."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._callers: dict[int, datetime] = {}
        """When each was last heard, since the last heartbeat."""
        self._first_at: datetime | None = None
        self._stored_at: datetime | None = None
        self._rows: dict[int | None, tuple[int, datetime]] = {}
        self._recent: list[Period] = []
        self._crowd: tuple[datetime, datetime] | None = None
        """The latest unbroken run in which every player had somebody else."""

    def hear(self, caller: int) -> None:
        """Note that a caller was heard now. This is safe on any thread, and makes no query."""
        now = timezone.now()
        with self._lock:
            self._callers[caller] = now
            self._first_at = self._first_at or now

    def store(self) -> None:
        """Store what was heard since the last heartbeat, and read what other processes heard."""
        with self._lock:
            callers, first_at = self._callers, self._first_at
            self._callers, self._first_at = {}, None
        now = timezone.now()
        if self._stored_at is None or now < self._stored_at:
            downtime.discard_future(Contact.objects.all(), "heard_at", now)
            self._rows = {}
        self._stored_at = now
        if first_at and not downtime.heartbeat.is_draining:
            heard_at = min(max(callers.values()), now)
            # A heartbeat that was held up, as by a lost database, vouches only for its end.
            began_at = first_at if timedelta() <= heard_at - first_at <= MAX_GAP else heard_at
            caller = next(iter(callers))
            is_alone = len(callers) == 1 and caller != VISITOR
            self._extend(Period(began_at, heard_at, caller if is_alone else None))
        self._recent = _periods_since(now - REMEMBERED_FOR)
        crowds = _merged(period for period in self._recent if period.user_id is None)
        self._crowd = crowds[-1] if crowds else None

    def silence_since(self, moment: datetime, *, besides: int | None) -> Silence:
        """Estimate `silence_in` with no query. The heartbeat's delay may add a false silence."""
        now = timezone.now()
        if (crowd := self._crowd) and crowd[0] <= moment and now - crowd[1] <= MAX_GAP:
            return Silence()
        return silence_in(self._recent, since=moment, now=now, besides=besides)

    def just_heard(self) -> dict[int, datetime]:
        """Return the two latest callers since the last heartbeat. One is enough for any seat."""
        with self._lock:
            return dict(nlargest(2, self._callers.items(), key=itemgetter(1)))

    def _extend(self, period: Period) -> None:
        oldest = period.began_at - MAX_GAP
        self._rows = {user_id: row for user_id, row in self._rows.items() if row[1] >= oldest}
        pk, heard_at = self._rows.get(period.user_id, (0, oldest))
        # A restored backup may have put another row in its place.
        own = Contact.objects.filter(pk=pk, heard_at=heard_at)
        if not (pk and own.update(heard_at=period.heard_at)):
            pk = Contact.objects.create(**period._asdict()).pk
        self._rows[period.user_id] = pk, period.heard_at


contact_log = ContactLog()
"""This process's."""


def caller_at(address: str, user_id: int | None) -> int | None:
    """Return whom a client counts as, or None for the browser of the laptop that serves a LAN."""
    return None if lan.is_host(address) else user_id or VISITOR


def periods_for(moments: Iterable[datetime], now: datetime) -> list[Period] | None:
    """Return the periods that bear on waits that began at these moments, in order.

    None means that there is nothing to look into: every wait is new, or no server has ever run.
    """
    oldest = min(moments, default=now)
    if now - oldest <= HEARTBEAT_INTERVAL:
        return None
    periods = _periods_since(oldest - MAX_GAP)
    return periods if periods or downtime.last_seen() else None


def silence_in(
    periods: list[Period], *, since: datetime, now: datetime, besides: int | None
) -> Silence:
    """Return how long the site heard from nobody, or only from the user `besides`."""
    if now - since <= HEARTBEAT_INTERVAL:
        return Silence()
    runs = _merged(each for each in periods if each.user_id is None or each.user_id != besides)
    goes_on = not runs or now - runs[-1][1] > MAX_GAP
    length = now - since + (RECONNECT_GRACE if goes_on else timedelta())
    for number, (began_at, ended_at) in enumerate(runs, start=1):
        counts_from = since if began_at <= since else began_at + RECONNECT_GRACE
        if number == len(runs) and not goes_on:
            length -= now - counts_from
        elif ended_at > counts_from:
            length -= ended_at - counts_from
    return Silence(length, goes_on)


def silence_since(moment: datetime) -> timedelta:
    """Return how much of the time since then the site heard from nobody at all."""
    now = timezone.now()
    if (periods := periods_for([moment], now)) is None:
        return timedelta()
    return silence_in(periods, since=moment, now=now, besides=None).length


def last_heard(*, since: datetime) -> dict[int | None, datetime]:
    """Return when each user was last heard, if since then. None stands for several at once."""
    later = Contact.objects.filter(heard_at__gte=since)
    heard: dict[int | None, datetime] = dict(later.values_list("user_id").annotate(Max("heard_at")))
    if not heard and downtime.last_seen() is None:  # If no server has run, none has stopped.
        return {None: datetime.max.replace(tzinfo=UTC)}
    for caller, at in contact_log.just_heard().items():
        heard[caller] = max(at, heard.get(caller, at))
    return heard


def _periods_since(moment: datetime) -> list[Period]:
    latest = timezone.now() + HEARTBEAT_INTERVAL
    rows = Contact.objects.filter(heard_at__gte=moment, began_at__lte=latest)
    periods = map(Period._make, rows.values_list(*Period._fields))
    return sorted(periods, key=lambda period: period.began_at)


def _merged(periods: Iterable[Period]) -> list[tuple[datetime, datetime]]:
    """Join the periods that have no silence between them."""
    runs: list[tuple[datetime, datetime]] = []
    for began_at, heard_at, _ in periods:
        if runs and began_at - runs[-1][1] <= MAX_GAP:
            runs[-1] = runs[-1][0], max(runs[-1][1], heard_at)
        else:
            runs.append((began_at, heard_at))
    return runs
