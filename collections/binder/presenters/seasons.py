"""What a minted season holds: its events, and the slips that can still be handed out."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from binder.models.batches import Batch, Code, PrintRun
from binder.models.events import Event
from binder.models.redemptions import Redemption


class EventSlips(NamedTuple):
    event: Event
    batches: list[Batch]
    slip_count: int


def printable_events(run: PrintRun) -> list[EventSlips]:
    """Return the events that still have slips to hand out, earliest first."""
    batches = run.batches.filter(revoked=False).select_related("event")
    batches = batches.order_by("event__first_day", "event__name", "event", "pk")
    unused = _unused_codes().filter(batch__print_run=run)
    counts = dict(unused.values_list("batch").annotate(Count("pk")))
    usable = [batch for batch in batches if batch.pk in counts and not batch.has_run_out()]
    groups = [(event, list(own)) for event, own in groupby(usable, lambda batch: batch.event)]
    return [EventSlips(event, own, sum(counts[it.pk] for it in own)) for event, own in groups]


def unused_codes_by_batch(batches: list[Batch]) -> dict[int, list[Code]]:
    found = defaultdict(list)
    for code in _unused_codes().filter(batch__in=batches).order_by("pk"):
        found[code.batch_id].append(code)
    return found


def _unused_codes() -> QuerySet[Code]:
    counts = Redemption.objects.filter(code=OuterRef("pk")).values("code").annotate(n=Count("pk"))
    used = Coalesce(Subquery(counts.values("n")), 0)
    return Code.objects.filter(revoked=False, batch__uses__gt=used)
