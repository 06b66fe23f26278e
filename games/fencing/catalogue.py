"""The catalogue of fencing cards: the base set, and those that the site's owner has added."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from fmsf_site.core.text import contains_every_word
from games.fencing.models import OwnCard
from games.rules.fencing.base_set import BASE_SET, PUBLISHED_NAMES, PUBLISHED_TEXTS
from games.rules.fencing.cards.card_text import face
from games.rules.fencing.cards.vocabulary import TYPES
from games.rules.fencing.decks import max_copies
from games.rules.protocol import Json

HEADINGS = {kind: f"{name[0].upper()}{name[1:]}s" for kind, name in TYPES.items()}


@dataclass(frozen=True)
class CatalogueCard:
    id: str
    data: Json
    face: Json
    collectible_id: int | None = None
    """Set for a promotional card. A deck may hold only as many as its owner's binder does."""

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def type(self) -> str:
        return str(self.data["type"])

    @property
    def max_copies(self) -> int:
        return max_copies(self.id, self.data)

    @property
    def credit(self) -> str:
        if self.id in PUBLISHED_TEXTS:
            return "Name and effect from the published rules"
        if self.id in PUBLISHED_NAMES:
            return "Published name. The text is this site's own"
        return "This site's own"

    def matches(self, search: str) -> bool:
        words = (self.face[part] for part in ("name", "type_name", "text", "flavour"))
        return contains_every_word(" ".join(words), search)


Catalogue = dict[str, CatalogueCard]
Counts = Mapping[str, int]
"""A deck's number of copies of each card, by the card's id."""


def catalogue() -> Catalogue:
    own = [
        CatalogueCard(c.slug, c.data, face(c.data), c.collectible_id) for c in OwnCard.objects.all()
    ]
    return {entry.id: entry for entry in [*_base_set(), *own]}


def by_type(entries: Iterable[CatalogueCard]) -> list[tuple[str, list[CatalogueCard]]]:
    """Group cards under their types' headings, in alphabetical order. Leave out empty groups."""
    entries = sorted(entries, key=lambda entry: entry.name.casefold())
    groups = [(name, [it for it in entries if it.type == kind]) for kind, name in HEADINGS.items()]
    return [(heading, group) for heading, group in groups if group]


def deck_by_type(
    counts: Counts, cards: Catalogue
) -> list[tuple[str, list[tuple[CatalogueCard, int]]]]:
    """Like `by_type`, for a deck's cards with their counts. Leave out those that are gone."""
    groups = by_type(cards[card] for card in counts if card in cards)
    return [(heading, [(it, counts[it.id]) for it in group]) for heading, group in groups]


@cache
def _base_set() -> list[CatalogueCard]:
    return [CatalogueCard(card, data, face(data)) for card, data in BASE_SET.items()]
