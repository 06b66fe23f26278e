"""The deck that each player brings, in games where players have their own.

A seat stores the chosen deck's key in `Seat.deck`, and a copy of its cards in `Seat.kit`.
"""

from typing import Protocol

from fmsf_site.core.errors import invalid
from games.fencing import table_decks
from games.rules.protocol import Json
from games.rules.registry import ENGINES


class DeckProvider(Protocol):
    def choices(self, user_id: int | None) -> list[tuple[str, str]]:
        """Return the key and name of each deck that this user can bring, the default first."""

    def bring(self, user_id: int | None, key: str = "") -> Json:
        """Return a copy of a legal deck, or refuse with all its problems. A bot has no user."""


PROVIDERS: dict[str, DeckProvider] = {"fencing": table_decks}
"""One for each game in which players bring decks."""


def choices(game: str, user_id: int | None) -> list[tuple[str, str]]:
    return PROVIDERS[game].choices(user_id) if ENGINES[game].has_kits else []


def bring(game: str, user_id: int | None, deck: str = "") -> Json:
    """Return the value for `Seat.kit`. It is empty in a game with one shared deck."""
    if ENGINES[game].has_kits:
        return PROVIDERS[game].bring(user_id, deck)
    if deck:
        raise invalid(f"Nobody brings a deck to {ENGINES[game].title}.")
    return {}
