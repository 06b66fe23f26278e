"""Trade offers between fans. They carry no message, since children trade too."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from binder.models.cards import Character


def lapse_time() -> datetime:
    return timezone.now() + timedelta(days=settings.FMSF_OFFER_DAYS)


class TradeSide(NamedTuple):
    """A trade as one of its two fans sees it."""

    trade: "Trade"
    is_mine: bool
    partner: str
    gives: list[Character]
    takes: list[Character]


class TradeQuerySet(models.QuerySet["Trade"]):
    def of(self, user_id: int) -> "TradeQuerySet":
        return self.filter(models.Q(proposer_id=user_id) | models.Q(recipient_id=user_id))

    def with_cards(self) -> "TradeQuerySet":
        return self.select_related("proposer", "recipient").prefetch_related("cards__character")

    def unanswered(self) -> "TradeQuerySet":
        return self.filter(outcome="", lapses_at__gt=timezone.now())

    def open(self) -> "TradeQuerySet":
        """Keep the offers that can be answered now, which excludes those of suspended fans."""
        return self.unanswered().filter(proposer__is_active=True, recipient__is_active=True)


class Trade(models.Model):
    class Outcome(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        CARD_GONE = "card-gone"

    proposer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="offers_made"
    )
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="offers_received"
    )
    offered_at = models.DateTimeField(default=timezone.now)
    lapses_at = models.DateTimeField(default=lapse_time)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    objects = TradeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Trade {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("binder:trade", args=[self.pk])

    def partner_of(self, user_id: int) -> str:
        partner = self.recipient if user_id == self.proposer_id else self.proposer
        return str(partner or "a former player")

    def seen_by(self, user_id: int) -> TradeSide:
        is_mine = user_id == self.proposer_id
        gives, takes = (self.offered, self.asked) if is_mine else (self.asked, self.offered)
        return TradeSide(self, is_mine, self.partner_of(user_id), gives, takes)

    @property
    def status(self) -> str:
        """The outcome, or "open" or "lapsed"."""
        if self.has_lost_a_card:
            return "lapsed"
        both_active = all(fan and fan.is_active for fan in (self.proposer, self.recipient))
        is_open = both_active and timezone.now() < self.lapses_at
        return self.outcome or ("open" if is_open else "lapsed")

    @property
    def has_lost_a_card(self) -> bool:
        return self.outcome == self.Outcome.CARD_GONE

    @property
    def offered(self) -> list[Character]:
        return [card.character for card in self.cards.all() if not card.is_asked]

    @property
    def asked(self) -> list[Character]:
        return [card.character for card in self.cards.all() if card.is_asked]


class TradeCard(models.Model):
    """One card in an offer. Which copy moves is decided when the offer is accepted."""

    trade = models.ForeignKey(Trade, models.CASCADE, related_name="cards")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    is_asked = models.BooleanField(help_text="It goes to the proposer, not from them.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.character)
