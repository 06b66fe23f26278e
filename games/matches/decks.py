"""What a seat brings to the table, in a game where each has a deck of its own."""

from typing import Protocol

from fmsf_site.core.errors import invalid
from games.fencing import table_decks
from games.rules.protocol import Json
from games.rules.registry import ENGINES


class DeckProvider(Protocol):
    def choices(self, user_id: int | None) -> list[tuple[str, str]]:
        """The key and name of each deck that this user can bring, the default first."""

    def bring(self, user_id: int | None, key: str = "") -> Json:
        """A checked copy of a deck. A bot has no user. Raises Refusal with all that is wrong."""


PROVIDERS: dict[str, DeckProvider] = {"fencing": table_decks}
"""One for each engine that has kits."""


def choices(game: str, user_id: int | None) -> list[tuple[str, str]]:
    return PROVIDERS[game].choices(user_id) if ENGINES[game].has_kits else []


def bring(game: str, user_id: int | None, deck: str = "") -> Json:
    """The kit for a seat, which is empty where the table has the only deck."""
    if ENGINES[game].has_kits:
        return PROVIDERS[game].bring(user_id, deck)
    if deck:
        raise invalid(f"Nobody brings a deck to {ENGINES[game].title}.")
    return {}
