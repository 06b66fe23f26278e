"""Redemptions counted by event, by card and by day."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate

from binder.models import Redemption

MOST_BARS = 30


class Bar(NamedTuple):
    label: object
    number: int


def by_event(redemptions: QuerySet[Redemption]) -> list[Bar]:
    return _largest(redemptions, "code__batch__event")


def by_card(redemptions: QuerySet[Redemption]) -> list[Bar]:
    """A pack counts once for each of its cards."""
    return _largest(Redemption.objects.filter(pk__in=redemptions.values("pk")), "cards")


def by_day(redemptions: QuerySet[Redemption]) -> list[Bar]:
    """The latest days that had any, each counted where its event was. A gap is one empty bar."""
    zone_field, days = "code__batch__event__time_zone", Counter[date]()
    redemptions = redemptions.order_by()
    for zone in redemptions.values_list(zone_field, flat=True).distinct():
        there = redemptions.filter(**{zone_field: zone})
        by_date = there.values_list(TruncDate("redeemed_at", tzinfo=ZoneInfo(zone)))
        days.update(dict(by_date.annotate(Count("pk"))))
    bars: list[Bar] = []
    for day in sorted(days)[-MOST_BARS:]:
        if bars and day - timedelta(days=1) not in days:
            bars.append(Bar("…", 0))
        bars.append(Bar(day, days[day]))
    return bars


def _largest(redemptions: QuerySet[Redemption], what: str) -> list[Bar]:
    counted = redemptions.values_list(what, f"{what}__name").annotate(number=Count("pk"))
    largest = counted.order_by("-number", f"{what}__name")[:MOST_BARS]
    return [Bar(name, number) for _, name, number in largest]
