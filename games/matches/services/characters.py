"""The Characters that each seat brings to a table."""

from binder.models.cards import Character
from binder.models.collections import Copy
from games.matches.positions import Position
from games.models import CharacterPool, Match, Seat
from games.rules.protocol import Json


def characters_for(position: Position) -> Json:
    """For the set-up. It is a copy, so editing or trading a card changes no match or replay."""
    match = position.match
    starters = list(Character.objects.filter(is_starter=True))
    brought = [_brought(match, position.seats[n], starters) for n in range(match.seat_count)]
    return {
        "pool": str(match.characters),
        "cards": {c.slug: c.face() | {"ability": c.ability} for cards in brought for c in cards},
        "offers": [[character.slug for character in cards] for cards in brought],
    }


def _brought(match: Match, seat: Seat, starters: list[Character]) -> list[Character]:
    # A bot has no binder, and with nothing to bring it would cost everybody their Characters.
    if seat.bot or match.characters == CharacterPool.STARTER:
        return starters
    copies = Copy.objects.all() if match.casual else Copy.objects.won()
    owned = Character.objects.filter(
        kind__in=Character.PLAYABLE,
        pk__in=copies.filter(owner_id=seat.user_id).values("character"),
    )
    borrowed = starters if match.characters == CharacterPool.ALL else []
    return list(dict.fromkeys([*owned, *borrowed]))
