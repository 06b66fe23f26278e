"""Give a promotional card a twin in the binder, so that codes, wishes and trades work for it."""

from django.db import transaction

from binder.models.cards import CardSet, Character, Performer
from games.fencing.models import OwnCard
from games.rules.fencing.cards.card_text import face


def collectible_slug(slug: str) -> str:
    return f"fencing-{slug}"


@transaction.atomic
def make_promotional(
    *, card: OwnCard, performer: Performer | None = None, card_set: CardSet | None = None
) -> Character:
    """Make the card promotional, or update its twin in the binder if it already is."""
    collectible = card.collectible or Character(slug=collectible_slug(card.slug))
    collectible.kind, collectible.guest_face = Character.Kind.FENCING, face(card.data)
    collectible.name, collectible.motto = card.name, card.flavour
    collectible.performer, collectible.card_set = str(performer or ""), card_set
    collectible.save()
    card.collectible = collectible
    card.save(update_fields=["collectible"])
    return collectible
