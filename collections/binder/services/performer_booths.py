"""A performer's one booth link, which follows the calendar.

On a day of one of their events, it shows the rotating codes of a batch for that performer and
event. The batch is made when a booth's phone first asks for codes, and carries the link's key.
"""

from collections.abc import Iterable
from http import HTTPStatus
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.formats import date_format

from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.performers import Performer, new_booth_key
from binder.models.sets import CardSet
from binder.presenters.events import recent_events
from binder.presenters.pockets import listed_for
from binder.services import booth, log
from fmsf_site.core.errors import Refusal

ORDINARY_RARITIES = ("", "common", "c", "base", "standard")


class Schedule(NamedTuple):
    today: list[Event]
    """The shortest comes first, since a day out from a long faire is where the performer is."""
    next: Event | None


def schedule_of(events: Iterable[Event]) -> Schedule:
    """Sort a performer's events, each by the date in its own time zone."""
    now = timezone.now()
    days = [(event, event.day_at(now)) for event in events]
    today = [event for event, day in days if event.first_day <= day <= event.last_day]
    later = [event for event, day in days if day < event.first_day]
    return Schedule(
        sorted(today, key=lambda event: (event.last_day - event.first_day, event.pk)),
        min(later, key=lambda event: (event.first_day, event.pk), default=None),
    )


def ordinary_cards(performers: Iterable[Performer]) -> list[Character]:
    """Return those of their cards that a booth gives unasked: none rare, hidden or a reward."""
    cards = Character.objects.filter(
        listed_for(None),
        ~Exists(CardSet.objects.filter(reward=OuterRef("pk"))),
        performer__in=[performer.name for performer in performers],
    )
    return [card for card in cards if card.rarity.strip().casefold() in ORDINARY_RARITIES]


def events_today(performer: Performer) -> list[Event]:
    """Return the performer's events today, or raise a Refusal that says when the next one is."""
    schedule = schedule_of(recent_events().filter(performers=performer))
    if schedule.today:
        return schedule.today
    if event := schedule.next:
        day = date_format(event.first_day, "l, F j")
        raise Refusal("not-yet", f"No event today. The next is {event}, on {day}.")
    detail = "No event today, and none is planned. This link will work for the next one."
    raise Refusal("expired", detail, HTTPStatus.GONE)


def booth_batch(*, performer: Performer, event: Event) -> Batch:
    """Return the batch to show at this event, with the booth's present cards.

    Nothing is written unless the batch is new or its cards have changed.
    """
    cards = list(performer.booth_cards.all()) or ordinary_cards([performer])
    if not cards:
        detail = (
            "This booth has no card to give. The site's owner can choose one, under Booth links."
        )
        raise Refusal("no-cards", detail)
    batch = performer.booth_batches.filter(event=event, booth_key=performer.booth_key).first()
    if batch and set(batch.characters.all()) == set(cards):
        return batch
    with transaction.atomic():
        same_link = Performer.objects.filter(pk=performer.pk, booth_key=performer.booth_key)
        if not same_link.select_for_update(no_key=True).exists():
            raise booth.link_replaced()
        terms = {
            "kind": Batch.Kind.ROTATING,
            "label": f"{performer}'s booth",
            "booth_key": performer.booth_key,
            "pack_size": 1,
            "uses": booth.ROTATING_USES,
            "valid_from": event.first_day,
            "valid_through": event.last_day,
        }
        batch, is_new = performer.booth_batches.get_or_create(event=event, defaults=terms)
        batch.characters.set(cards)
        if is_new:
            what = f"{batch}\nOne by lot from: {', '.join(map(str, cards))}"
            log.record(user_id=None, who="the booth", kind=Deed.Kind.ADDED, what=what)
    return batch


@transaction.atomic
def replace_link(*, user_id: int, performer: Performer) -> None:
    """Give the performer a new link, and retire the codes of the old one at every event."""
    key = new_booth_key()
    Performer.objects.filter(pk=performer.pk).update(booth_key=key)
    for batch in performer.booth_batches.order_by("pk"):
        booth.replace_link(batch=batch, key=key)
    what = f"performer “{performer}”\nThe booth link was replaced"
    log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=what)


@transaction.atomic
def choose_cards(*, user_id: int, performer: Performer, cards: list[Character]) -> None:
    """Set what the booth gives. With no cards, it gives the performer's ordinary ones."""
    performer.booth_cards.set(cards)
    names = ", ".join(map(str, cards)) or "their ordinary cards"
    what = f"performer “{performer}”\nThe booth gives: {names}"
    log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=what)
