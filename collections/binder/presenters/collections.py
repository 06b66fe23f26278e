"""Queries for the cards that a fan owns, and where each copy came from."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Collector, Copy
from binder.models.events import Event


def owned_cards(user_id: int) -> QuerySet[Character]:
    """Return a fan's Characters, annotated with `count` and the self-reported `on_paper`."""
    owned = Character.objects.filter(copies__owner_id=user_id)
    on_paper = Count("copies__character", filter=Q(copies__self_reported=True))
    counted = owned.annotate(count=Count("copies__character"), on_paper=on_paper)
    return counted.prefetch_related("card_set").order_by("name", "pk")


def copies_of(user_id: int) -> QuerySet[Copy]:
    """Return a fan's copies, with the related rows that `provenance` needs."""
    copies = Copy.objects.filter(owner_id=user_id).order_by("character__name", "gained_at", "pk")
    return copies.select_related(
        "character__card_set",
        "redemption__code__batch__event",
        "trade__proposer",
        "trade__recipient",
    )


class Provenance(NamedTuple):
    source: str
    """One of "code", "prize", "reward", "trade" and "self-reported"."""
    event: Event | None = None
    won_on: date | None = None
    """The date of its trade or prize, or else of its redemption in the event's time zone."""
    traded_from: str = ""
    occasion: str = ""
    """Where it was first won, if it was a prize."""
    reward_for: str = ""
    """The name of the set that first earned it, if it was a reward."""


def provenance(copy: Copy) -> Provenance:
    if copy.occasion:
        partner = copy.trade.partner_of(copy.owner_id) if copy.trade else ""
        day = timezone.localdate(copy.gained_at)
        if copy.is_reward:
            return Provenance(
                "trade" if partner else "reward", None, day, partner, "", copy.occasion
            )
        return Provenance("trade" if partner else "prize", None, day, partner, copy.occasion)
    if copy.redemption is None:
        return Provenance("self-reported")
    event = copy.redemption.code.batch.event
    if copy.trade is None:
        return Provenance("code", event, event.day_at(copy.redemption.redeemed_at))
    # Name only a past, public event, so that no stranger learns where a child is or has been.
    is_history = event.is_public and event.last_day < event.day_at(timezone.now())
    partner, day = copy.trade.partner_of(copy.owner_id), timezone.localdate(copy.gained_at)
    return Provenance("trade", event if is_history else None, day, partner)


def collector_of(user_id: int) -> Collector:
    """Return a fan's privacy choices, or unsaved defaults."""
    return Collector.objects.filter(user_id=user_id).first() or Collector(user_id=user_id)
