"""Look up decks, both the starter decks and players' own."""

from typing import NamedTuple

from fmsf_site.core.errors import not_found
from games.fencing.catalogue import Counts
from games.fencing.models import Deck
from games.rules.fencing.starter_decks import STARTER_DECKS


class DeckInfo(NamedTuple):
    """A starter deck or a player's deck, in one shape for pages and the API."""

    key: str
    name: str
    counts: Counts
    style: str = ""
    owner_id: int | None = None
    """None for a starter deck."""
    is_shared: bool = True


def starters() -> list[DeckInfo]:
    return [
        DeckInfo(key, deck.name, deck.counts, deck.style) for key, deck in STARTER_DECKS.items()
    ]


def decks_of(user_id: int | None) -> list[DeckInfo]:
    return list(map(info_of, Deck.objects.filter(owner=user_id))) if user_id else []


def info_of(deck: Deck) -> DeckInfo:
    return DeckInfo(
        deck.pk, deck.name, deck.counts, owner_id=deck.owner_id, is_shared=deck.is_shared
    )


def get_visible(*, user_id: int | None, key: str) -> DeckInfo:
    """Return a starter deck, a shared deck or one of this user's own, or refuse."""
    if starter := next((deck for deck in starters() if deck.key == key), None):
        return starter
    deck = Deck.objects.filter(pk=key, owner__is_active=True).first() if key.isalnum() else None
    if deck is None or not (deck.is_shared or deck.owner_id == user_id):
        raise not_found("There is no such deck, or it is not shared.")
    return info_of(deck)


def is_deleted(key: str) -> bool:
    return key not in STARTER_DECKS and not Deck.objects.filter(pk=key).exists()
