"""Questions about what fans own, and where they have been."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Collector, Copy
from binder.models.events import Event
from binder.models.redemptions import Redemption


def owned_cards(user_id: int) -> QuerySet[Character]:
    """The Characters that a fan owns, each with its `count` of copies, `on_paper` among them."""
    owned = Character.objects.filter(copies__owner_id=user_id)
    on_paper = Count("copies__character", filter=Q(copies__self_reported=True))
    counted = owned.annotate(count=Count("copies__character"), on_paper=on_paper)
    return counted.prefetch_related("card_set").order_by("name", "pk")


def cards_given_by(redemption: Redemption) -> QuerySet[Character]:
    return redemption.cards.all()


def copies_of(user_id: int) -> QuerySet[Copy]:
    """With all that `provenance` reads."""
    copies = Copy.objects.filter(owner_id=user_id).order_by("character__name", "gained_at", "pk")
    return copies.select_related(
        "character__card_set",
        "redemption__code__batch__event",
        "trade__proposer",
        "trade__recipient",
    )


class Provenance(NamedTuple):
    source: str
    """How it came to its owner: "code", "prize", "trade" or "self-reported"."""
    event: Event | None = None
    won_on: date | None = None
    """The day of its trade, or else the day at the event on which its code was redeemed."""
    traded_from: str = ""
    occasion: str = ""
    """Where it was first won, if as a prize."""


def provenance(copy: Copy) -> Provenance:
    if copy.occasion:
        partner = copy.trade.partner_of(copy.owner_id) if copy.trade else ""
        day = timezone.localdate(copy.gained_at)
        return Provenance("trade" if partner else "prize", None, day, partner, copy.occasion)
    if copy.redemption is None:
        return Provenance("self-reported")
    event = copy.redemption.code.batch.event
    if copy.trade is None:
        return Provenance("code", event, event.day_at(copy.redemption.redeemed_at))
    # It must not tell a stranger where a child is, or has been in private.
    is_history = event.is_public and event.last_day < event.day_at(timezone.now())
    partner, day = copy.trade.partner_of(copy.owner_id), timezone.localdate(copy.gained_at)
    return Provenance("trade", event if is_history else None, day, partner)


def collector_of(user_id: int) -> Collector:
    return Collector.objects.filter(user_id=user_id).first() or Collector(user_id=user_id)


from binder.presenters.events import last_visits  # noqa: E402, F401
