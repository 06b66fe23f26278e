"""The code that a new site prints, so that its first visitor has a card to win."""

from django.db import transaction

from binder.models.batches import Code
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.welcome import WELCOME_CARD_SLUG, WELCOME_EVENT_SLUG
from binder.services.batches import mint_batch

USES = 100


@transaction.atomic
def welcome_code(*, create: bool) -> Code | None:
    """Return the welcome code unless it is revoked. With `create`, mint it if it never existed."""
    if create:
        event, is_new = Event.objects.get_or_create(
            slug=WELCOME_EVENT_SLUG,
            defaults={
                "name": "Opening Day",
                "is_faire": False,
                "has_show": False,
                "is_public": False,
            },
        )
        if is_new:
            mint_batch(event=event, characters=[_squire()], count=1, uses=USES)
    codes = Code.objects.filter(batch__event__slug=WELCOME_EVENT_SLUG, batch__revoked=False)
    return codes.order_by("pk").first()


def _squire() -> Character:
    squire, _ = Character.objects.get_or_create(
        slug=WELCOME_CARD_SLUG,
        defaults={
            "name": "The Eager Squire",
            "emblem": Character.Emblem.HELM,
            "colour": Character.Colour.BLUE,
            "motto": "Which end do I hold?",
            "ability": {"trigger": "struck", "effect": "swap", "number": 1, "limit": "twice"},
        },
    )
    return squire
