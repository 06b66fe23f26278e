"""How the last weekend went: slips, scans and fans, by event and by performer.

A code counts for its batch's event, whenever it was redeemed. The number of queries is fixed, and
only the redemptions of the weekend's fans are read.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from binder.models.batches import Batch, Code
from binder.models.events import Event
from binder.models.redemptions import Redemption
from binder.models.welcome import WELCOME_EVENT_SLUG
from binder.presenters.events import DAY

WEEKEND = 3 * DAY
"""From Friday to Monday. Events that end this close to the latest one share its weekend."""

NO_PERFORMER, MIXED = "Cards with no performer", "Packs of several performers"


@dataclass
class Figures:
    printed: int = 0
    """Minted and imported codes, except those withdrawn before anybody used them."""
    redeemed: int = 0
    """Those of them that were used. A pack, or a code that several fans used, is one."""
    scans: int = 0
    """Redemptions of booths' codes and stage words."""
    new_fans: set[int] = field(default_factory=set)
    returning_fans: set[int] = field(default_factory=set)
    """The fans who also have a code from an earlier weekend's event."""


class EventFigures(NamedTuple):
    event: Event
    is_on: bool
    figures: Figures
    by_performer: list[tuple[str, Figures]]


class WeekendReport(NamedTuple):
    total: Figures
    events: list[EventFigures]
    earlier: date | None
    """The last day of the weekend before, if there was one."""

    @property
    def is_on(self) -> bool:
        return any(entry.is_on for entry in self.events)


def weekend_report(until: date | None = None) -> WeekendReport | None:
    """Report on the latest events that have begun, or that had ended by `until`."""
    now = timezone.now()
    begun = _own_events().filter(first_day__lte=now.date() + DAY, last_day__lte=until or date.max)
    latest = next(filter(_has_begun, begun.order_by("-last_day").iterator(chunk_size=20)), None)
    if latest is None:
        return None
    start = max(min(latest.last_day, latest.day_at(now)), date.min + WEEKEND) - WEEKEND
    events = [*filter(_has_begun, begun.filter(last_day__gte=start).order_by("first_day", "name"))]
    earlier_ends = dict(_own_events().filter(last_day__lt=start).values_list("pk", "last_day"))
    by_batch = _figures_by_batch(events, set(earlier_ends))
    groups: dict[int, dict[str, list[Figures]]] = defaultdict(lambda: defaultdict(list))
    for (batch_id, event_id), name in _performers_by_batch(events).items():
        if batch_id in by_batch:
            groups[event_id][name].append(by_batch[batch_id])
    entries = []
    for event in events:
        names = sorted(
            groups[event.pk], key=lambda it: (it in (NO_PERFORMER, MIXED), it.casefold())
        )
        rows = [(name, _sum(groups[event.pk][name])) for name in names]
        is_on = event.day_at(now) <= event.last_day
        entries.append(EventFigures(event, is_on, _sum(it for _, it in rows), rows))
    earlier = max(earlier_ends.values(), default=None)
    return WeekendReport(_sum(entry.figures for entry in entries), entries, earlier)


def is_in_use() -> bool:
    """Return whether anybody has redeemed a code other than the welcome code."""
    return Redemption.objects.filter(code__batch__event__in=_own_events()).exists()


def _own_events() -> QuerySet[Event]:
    return Event.objects.exclude(slug=WELCOME_EVENT_SLUG)


def _has_begun(event: Event) -> bool:
    return event.first_day <= event.day_at(timezone.now())


def _figures_by_batch(events: list[Event], earlier_ids: set[int]) -> dict[int, Figures]:
    """Return the figures of each batch that has slips or redemptions."""
    figures: dict[int, Figures] = defaultdict(Figures)
    batches = Batch.objects.filter(event__in=events)
    slips = Code.objects.filter(
        batch__in=batches.filter(kind__in=Batch.SLIP_KINDS, revoked=False), revoked=False
    )
    for batch_id, count in slips.values_list("batch").annotate(Count("pk")):
        figures[batch_id].printed = count

    redemptions = Redemption.objects.filter(code__batch__in=batches)
    histories = Redemption.objects.filter(user__in=redemptions.values("user"))
    visits = histories.values_list("user", "code__batch__event").distinct()
    returning = {user_id for user_id, event_id in visits if event_id in earlier_ids}
    columns = ["code__batch", "code__batch__kind", "code__batch__revoked", "code", "code__revoked"]
    rows = redemptions.values_list(*columns, "user")
    counted = set()
    for batch_id, kind, is_revoked, code_id, is_withdrawn, user_id in rows.iterator():
        own = figures[batch_id]
        if kind not in Batch.SLIP_KINDS:
            own.scans += 1
        elif code_id not in counted:
            counted.add(code_id)
            own.redeemed += 1
            own.printed += is_revoked or is_withdrawn  # Left out above.
        if user_id:  # A deleted account is nobody's fan.
            (own.returning_fans if user_id in returning else own.new_fans).add(user_id)
    return figures


def _performers_by_batch(events: list[Event]) -> dict[tuple[int, int], str]:
    """Map (batch id, event id) to the booth's performer, or else to that of the batch's cards."""
    names: dict[tuple[int, int], set[str]] = defaultdict(set)
    rows = Batch.objects.filter(event__in=events).values_list(
        "pk", "event", "performer__name", "characters__performer"
    )
    for batch_id, event_id, at_booth, on_card in rows:
        names[batch_id, event_id].add(at_booth or on_card or "")
    return {
        key: MIXED if len(own - {""}) > 1 else max(own) or NO_PERFORMER
        for key, own in names.items()
    }


def _sum(parts: Iterable[Figures]) -> Figures:
    total = Figures()
    for part in parts:
        total.printed += part.printed
        total.redeemed += part.redeemed
        total.scans += part.scans
        total.new_fans |= part.new_fans
        total.returning_fans |= part.returning_fans
    return total
