"""What the public sees: the cards in their printed order, the performers, and where to go."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.performers import Performer
from binder.presenters import events
from binder.presenters.pockets import Pocket, listed_for, pockets_for_cards, printed_order

DATES_SHOWN = 3


class Appearance(NamedTuple):
    """A coming public event that concerns a card."""

    event: Event
    has_card: bool
    """Whether codes for the card are handed out there."""


def gallery_pockets(user_id: int | None, **lookups: object) -> list[Pocket]:
    """Return the public cards in their printed order, with this fan's counts."""
    cards = Character.objects.filter(listed_for(None), **lookups).select_related("card_set__reward")
    return pockets_for_cards(user_id, sorted(cards, key=printed_order))


def public_performers() -> QuerySet[Performer]:
    """Return those who have a page. One who is only booked for private events has none."""
    has_cards = Exists(Character.objects.filter(listed_for(None), performer=OuterRef("name")))
    has_dates = Exists(Event.objects.filter(performers=OuterRef("pk"), is_public=True))
    return Performer.objects.filter(has_cards | has_dates | ~Q(about="") | ~Q(picture=None))


def appearances_of(card: Character) -> list[Appearance]:
    """Return the next public events that hand the card out or have its performer.

    The first that hands it out is always among them, however far off it is.
    """
    coming = events.upcoming_events(with_performers=False)
    batches = Batch.objects.filter(characters=card, revoked=False, event__is_public=True)
    giving = {it.event_id for it in batches.select_related("event") if not it.has_run_out()}
    booked = set(Event.objects.filter(performers__name=card.performer).values_list("pk", flat=True))
    found = [Appearance(it, it.pk in giving) for it in coming if it.pk in giving or it.pk in booked]
    first_chance = next((it for it in found if it.has_card), None)
    return [it for index, it in enumerate(found) if index < DATES_SHOWN or it is first_chance]
