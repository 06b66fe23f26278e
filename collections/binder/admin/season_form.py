"""The form that mints a season."""

import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from binder.admin.widgets import FastCheckboxes
from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.sets import CardSet
from binder.models.welcome import WELCOME_CARD_SLUG, WELCOME_EVENT_SLUG
from binder.presenters.events import event_label, recent_events
from binder.presenters.pockets import listed_for
from binder.services.seasons import SeasonPlan

DEFAULT_COUNT = 24
"""Two full pages."""


class SeasonForm(forms.Form):
    """Offers the events that are not over, and the troupe's cards.

    All are ticked at first, except events that a season covers already, and cards that are earned.
    """

    events = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=FastCheckboxes,
        error_messages={
            "required": "Tick at least one event.",
            "invalid_choice": "One of those events is over, or has been deleted. Check the ticks.",
        },
    )
    cards = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=FastCheckboxes,
        error_messages={
            "required": "Tick at least one card.",
            "invalid_choice": "One of those cards has been deleted. Check the ticks.",
        },
    )
    count = forms.IntegerField(
        label="Slips of each card, for each event",
        min_value=1,
        max_value=settings.FMSF_MAX_SEASON_SLIPS,
        initial=DEFAULT_COUNT,
        help_text="Twelve fit on a page.",
    )
    only_present = forms.BooleanField(
        label="Only cards whose performer is at that event", required=False
    )
    extra_days = forms.IntegerField(
        label="Extra days",
        required=False,
        min_value=0,
        max_value=settings.FMSF_MAX_EXTRA_DAYS,
        initial=0,
        help_text="A slip works on its event's days, until midnight there. "
        "Add days for fans who find theirs in a pocket later.",
    )
    token = forms.CharField(
        widget=forms.HiddenInput, max_length=32, initial=lambda: secrets.token_hex(16)
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.all_events, self.all_cards = _coming_events(), troupe_cards()
        events: Any = self.fields["events"]
        events.choices = [(it.pk, _event_label(it)) for it in self.all_events]
        events.initial = [it.pk for it in self.all_events if not it.has_slips]
        cards: Any = self.fields["cards"]
        cards.choices = [(it.pk, card_label(it)) for it in self.all_cards]
        cards.initial = [it.pk for it in self.all_cards if not it.is_reward]

    def plan(self) -> SeasonPlan:
        """Return what a valid form asks for, or what an unsent one shows."""
        values = self.cleaned_data if self.is_bound else {it.name: it.initial for it in self}
        event_ids, card_ids = set(values["events"]), set(values["cards"])
        return SeasonPlan(
            events=[event for event in self.all_events if event.pk in event_ids],
            cards=[card for card in self.all_cards if card.pk in card_ids],
            each=values["count"],
            only_present=bool(values["only_present"]),
            extra_days=values["extra_days"] or 0,
        )

    def has_cards_without_performer(self) -> bool:
        return not all(card.performer for card in self.all_cards)

    def cards_by_event(self) -> dict[int, list[int]]:
        """Map each event's id to its performers' cards, for the script that keeps the total."""
        plan = SeasonPlan(self.all_events, self.all_cards, each=1, only_present=True)
        return {event.pk: [card.pk for card in plan.cards_at(event)] for event in plan.events}


def _coming_events() -> list[Any]:
    now = timezone.now()
    minted = Batch.objects.filter(event=OuterRef("pk"), revoked=False).exclude(print_run=None)
    events = (
        recent_events()
        .exclude(slug=WELCOME_EVENT_SLUG)
        .annotate(has_slips=Exists(minted))
        .order_by("first_day", "name", "pk")
        .prefetch_related("performers")
    )
    return [event for event in events if event.day_at(now) <= event.last_day]


def troupe_cards() -> list[Any]:
    """Return the cards that the owner can hand out, each with `is_reward`."""
    cards = Character.objects.filter(listed_for(None), is_starter=False)
    is_reward = Exists(CardSet.objects.filter(reward=OuterRef("pk")))
    cards = cards.exclude(slug=WELCOME_CARD_SLUG).order_by("name", "pk")
    return list(cards.annotate(is_reward=is_reward).select_related("card_set"))


def _event_label(event: Any) -> str:
    label = event_label(event)
    return f"{label} · has slips already" if event.has_slips else label


def card_label(card: Any) -> str:
    notes = [card.name, card.card_set, card.performer, card.rarity]
    return " · ".join(map(str, filter(None, [*notes, card.is_reward and "a set's reward"])))
