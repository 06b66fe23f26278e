"""Questions about what fans own, and where they have been."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from binder.models import Character, Redemption


def binder_of(user_id: int) -> QuerySet[Character]:
    """The Characters that a fan owns, each with its `count` of copies."""
    owned = Character.objects.filter(copies__owner_id=user_id)
    return owned.annotate(count=Count("copies")).order_by("name", "pk")


def cards_given_by(redemption: Redemption) -> QuerySet[Character]:
    return Character.objects.filter(copies__redemption=redemption)


class LastVisits(NamedTuple):
    faire: date = date.min
    show: date = date.min


def last_visits(user_ids: Iterable[int]) -> defaultdict[int | None, LastVisits]:
    """When each fan was last at a faire and at a show, going by the codes that they redeemed."""
    visits: defaultdict[int | None, LastVisits] = defaultdict(LastVisits)
    now = timezone.now()
    redemptions = Redemption.objects.filter(user_id__in=user_ids)
    for redemption in redemptions.select_related("code__batch__event"):
        event = redemption.code.batch.event
        day = min(event.last_day, event.day_at(now))
        if day < event.first_day:
            continue
        faire, show = visits[redemption.user_id]
        visits[redemption.user_id] = LastVisits(
            faire=max(faire, day) if event.is_faire else faire,
            show=max(show, day) if event.has_show else show,
        )
    return visits
