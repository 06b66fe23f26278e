"""The bars of the admin's charts: redemptions by event, by card and by day."""

import hashlib
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db.models import Max, QuerySet

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.redemptions import Redemption
from binder.presenters.events import event_label

MAX_BARS = 30
MAX_UNCACHED = 500
"""At most this many of the latest redemptions are counted on each request. The rest are cached."""

_CACHE_SECONDS = 60 * 60

_CountFunction = Callable[[QuerySet[Redemption]], Counter[Any]]


class Bar(NamedTuple):
    label: object
    number: int


def charts(redemptions: QuerySet[Redemption]) -> list[tuple[str, list[Bar], int]]:
    """Return the title, bars and largest number of each chart that has bars."""
    by_title = {
        "By event": _largest_bars(
            _count_with_cache(redemptions, _count_events), Event, event_label
        ),
        "By card": _largest_bars(_count_with_cache(redemptions, _count_cards), Character),
        "By day": _daily_bars(_count_with_cache(redemptions, _count_days)),
    }
    return [(name, bars, max(it.number for it in bars)) for name, bars in by_title.items() if bars]


def _daily_bars(days: Counter[date]) -> list[Bar]:
    """Show the latest active days, in each event's time zone. A gap becomes one empty bar."""
    bars: list[Bar] = []
    for day in sorted(days)[-MAX_BARS:]:
        if bars and day - timedelta(days=1) not in days:
            bars.append(Bar("…", 0))
        bars.append(Bar(day, days[day]))
    return bars


def _count_with_cache(redemptions: QuerySet[Redemption], count: _CountFunction) -> Counter[Any]:
    redemptions = redemptions.order_by()
    latest = Redemption.objects.aggregate(pk=Max("pk", default=0))["pk"]
    cutoff = latest - latest % MAX_UNCACHED
    latest_counts = count(redemptions.filter(pk__gte=cutoff))
    earlier = redemptions.filter(pk__lt=cutoff)
    if not (number := earlier.count()):  # An impossible filter has no SQL to use as a key.
        return latest_counts
    # The number is part of the key, since a redemption can be taken back.
    query = repr([count.__name__, earlier.query.sql_with_params(), number])
    key = f"tally:{hashlib.sha256(query.encode()).hexdigest()}"
    cached: Any = cache.get_or_set(key, lambda: count(earlier), _CACHE_SECONDS)
    return latest_counts + Counter(cached)


def _count_events(redemptions: QuerySet[Redemption]) -> Counter[int]:
    return Counter(redemptions.values_list("code__batch__event", flat=True))


def _count_cards(redemptions: QuerySet[Redemption]) -> Counter[int]:
    """Count by card. A pack counts once for each of its cards."""
    given = Redemption.cards.through.objects.filter(redemption__in=redemptions)
    return Counter(given.values_list("character", flat=True))


def _count_days(redemptions: QuerySet[Redemption]) -> Counter[date]:
    rows = redemptions.values_list("redeemed_at", "code__batch__event__time_zone")
    return Counter(at.astimezone(ZoneInfo(zone)).date() for at, zone in rows.iterator())


def _largest_bars(
    counts: Counter[int], kind: type[Event | Character], label: Callable[[Any], str] = str
) -> list[Bar]:
    named = kind.objects.filter(pk__in=[pk for pk, _ in counts.most_common(MAX_BARS)])
    bars = [Bar(label(it), counts[it.pk]) for it in named]
    return sorted(bars, key=lambda bar: (-bar.number, bar.label))
