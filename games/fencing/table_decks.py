"""Fencing's provider for `games.matches.decks`: the decks that a player can bring to a table."""

from http import HTTPStatus
from random import SystemRandom

from fmsf_site.core.errors import Refusal, invalid
from games.fencing.deck_checks import DeckChecker
from games.fencing.models import Deck
from games.rules.fencing.base_set import CORE
from games.rules.fencing.starter_decks import STARTER_DECKS
from games.rules.protocol import Json


def choices(user_id: int | None) -> list[tuple[str, str]]:
    """Return the starter decks, and then the user's own legal decks."""
    offered = [(slug, deck.name) for slug, deck in STARTER_DECKS.items()]
    if user_id and (own := Deck.objects.filter(owner=user_id)):
        checker = DeckChecker(user_id)
        offered += [(deck.pk, deck.name) for deck in own if not checker.problems(deck.counts)]
    return offered


def bring(user_id: int | None, key: str = "") -> Json:
    """Return a copy of a deck, so that no later change to it or to a card affects the match."""
    if not key:
        starters = list(STARTER_DECKS)
        key = starters[0] if user_id else SystemRandom().choice(starters)
    if key in STARTER_DECKS:
        return STARTER_DECKS[key].kit()

    deck = Deck.objects.filter(owner=user_id, pk=key).first() if user_id and key.isalnum() else None
    if deck is None:
        raise invalid(f"The deck has to be one of your own, or one of: {', '.join(STARTER_DECKS)}.")
    checker = DeckChecker(user_id)
    if problems := checker.problems(deck.counts):
        detail = " ".join([f"{deck.name} cannot be played yet.", *problems])
        raise Refusal("illegal-deck", detail, HTTPStatus.BAD_REQUEST)
    cards = {card: checker.cards[card].data for card in deck.counts if card not in CORE}
    return {"name": deck.name, "counts": deck.counts, "cards": cards}
