"""Mint a season: so many slips of each card for each event, each valid on its event's days."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from binder.models.batches import Batch, PrintRun
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.services import log
from binder.services.batches import insert_codes, mint_codes
from fmsf_site.core import codes
from fmsf_site.core.bulk_insert import insert_rows, to_row
from fmsf_site.core.errors import invalid
from fmsf_site.core.transactions import queued_atomic


class SeasonPlan(NamedTuple):
    """What the owner asks for. The events should have their performers prefetched."""

    events: Sequence[Event]
    cards: Sequence[Character]
    each: int
    """How many slips each card gets at each event."""
    only_present: bool = False
    """Whether an event gets only the cards of its own performers."""
    extra_days: int = 0

    def cards_at(self, event: Event) -> Sequence[Character]:
        if not self.only_present:
            return self.cards
        present = {performer.name for performer in event.performers.all()}
        return [card for card in self.cards if card.performer in present]

    def batch_count(self) -> int:
        return sum(len(self.cards_at(event)) for event in self.events)

    def slip_count(self) -> int:
        return self.batch_count() * self.each

    def events_left_out(self) -> list[Event]:
        return [event for event in self.events if not self.cards_at(event)]


class MintedSeason(NamedTuple):
    run: PrintRun
    is_new: bool


def check_plan(plan: SeasonPlan) -> None:
    """Raise a Refusal if the plan gives no slips, too many, or some that could never work."""
    now = timezone.now()
    for event in plan.events:
        if event.day_after_end(plan.extra_days) < event.day_at(now):
            raise invalid(f"{event} is over, so its slips would never work. Untick it.")
    batches = plan.batch_count()
    if not batches or plan.each < 1:
        raise invalid("That makes no slips: none of these cards' performers is at these events.")
    if batches > settings.FMSF_MAX_SEASON_BATCHES:
        raise invalid(
            f"That is {batches:,} pairs of an event and a card, and the most at once is "
            f"{settings.FMSF_MAX_SEASON_BATCHES:,}. Mint some of the events now, and the rest next."
        )
    if batches * plan.each > settings.FMSF_MAX_SEASON_SLIPS:
        raise invalid(
            f"That is {batches * plan.each:,} slips, and the most at once is "
            f"{settings.FMSF_MAX_SEASON_SLIPS:,}. Mint some of the events now, and the rest next."
        )


def mint_season(*, user_id: int, plan: SeasonPlan, form_token: str) -> MintedSeason:
    """Mint every batch of the plan, or none. The same plan from the same form is minted once.

    The rows are made ready before the transaction, since on SQLite every live move waits for it.
    """
    check_plan(plan)
    pairs = [(event, card) for event in plan.events for card in plan.cards_at(event)]
    rows = [to_row(_new_batch(event, card, plan.extra_days)) for event, card in pairs]
    texts = [[(codes.new_code(), "") for _ in range(plan.each)] for _ in pairs]
    fingerprint = _fingerprint(plan, form_token)
    try:
        with queued_atomic():
            run = PrintRun.objects.create(fingerprint=fingerprint, extra_days=plan.extra_days)
            insert_rows(Batch, [row | {"print_run_id": run.pk} for row in rows])
            ids = list(run.batches.order_by("pk").values_list("pk", flat=True))
            insert_rows(
                Batch.characters.through,
                [
                    {"batch_id": pk, "character_id": card.pk}
                    for pk, (_, card) in zip(ids, pairs, strict=True)
                ],
            )
            for pk, own_texts in zip(ids, texts, strict=True):
                if insert_codes(pk, own_texts) < plan.each:  # One of them existed already.
                    mint_codes(batch=Batch.objects.get(pk=pk), count=plan.each)
            log.record(user_id=user_id, kind=Deed.Kind.ADDED, what=_describe(run, plan, pairs))
    except IntegrityError:
        if earlier := PrintRun.objects.filter(fingerprint=fingerprint).first():
            return MintedSeason(earlier, is_new=False)
        raise invalid("An event or card was deleted just now. Nothing was minted.") from None
    return MintedSeason(run, is_new=True)


def _new_batch(event: Event, card: Character, extra_days: int) -> Batch:
    return Batch(
        event=event,
        label=card.name,
        valid_from=event.first_day,
        valid_through=event.day_after_end(extra_days),
    )


def _fingerprint(plan: SeasonPlan, form_token: str) -> str:
    ids = [sorted(row.pk for row in rows) for rows in (plan.events, plan.cards)]
    asked = [form_token, ids, plan.each, plan.only_present, plan.extra_days]
    return hashlib.sha256(repr(asked).encode()).hexdigest()


def _describe(run: PrintRun, plan: SeasonPlan, pairs: list[tuple[Event, Character]]) -> str:
    events, cards = (", ".join(map(str, dict.fromkeys(it))) for it in zip(*pairs, strict=True))
    total = len(pairs) * plan.each
    return f"{run}: {total:,} slips, {plan.each:,} of each card\nEvents: {events}\nCards: {cards}"
