"""Check whether a deck is legal for a player, and count its cards by type and role."""

from collections import Counter
from typing import NamedTuple

from binder.models.collections import Copy
from games.fencing.catalogue import HEADINGS, Catalogue, CatalogueCard, Counts, catalogue
from games.rules.fencing import decks
from games.rules.fencing.cards.vocabulary import PLAY_TYPES


class Subtotal(NamedTuple):
    label: str
    number: int
    allowed: range | None = None
    type: str = ""

    @property
    def is_wrong(self) -> bool:
        return self.allowed is not None and self.number not in self.allowed


class Breakdown(NamedTuple):
    sizes: list[Subtotal]
    types: list[Subtotal]
    roles: list[Subtotal]


class DeckChecker:
    """Checks any number of one player's decks, having read the cards and their binder once."""

    def __init__(self, user_id: int | None) -> None:
        self.cards: Catalogue = catalogue()
        won = Copy.objects.won().filter(owner=user_id) if user_id else Copy.objects.none()
        self._won = Counter(won.values_list("character", flat=True))

    def owned(self, entry: CatalogueCard) -> int | None:
        """Return the player's copies of a promotional card, or None for a card that all may use."""
        return self._won[entry.collectible_id] if entry.collectible_id else None

    def problems(self, counts: Counts) -> list[str]:
        found = decks.problems(counts, {card: entry.data for card, entry in self.cards.items()})
        for entry, count in self.cards_in(counts):
            if (owned := self.owned(entry)) is not None and count > owned:
                found.append(
                    f"{entry.name} is a promotional card. This deck has {count}, and your binder "
                    f"has {owned or 'none'} from a code or a trade."
                )
        return found

    def cards_in(self, counts: Counts) -> list[tuple[CatalogueCard, int]]:
        return [(self.cards[card], count) for card, count in counts.items() if card in self.cards]

    def breakdown(self, counts: Counts) -> Breakdown:
        cards = self.cards_in(counts)

        def of_type(*types: str) -> int:
            return sum(count for entry, count in cards if entry.type in types)

        def with_all(*parts: str) -> int:
            return sum(count for entry, count in cards if all(map(entry.data.get, parts)))

        return Breakdown(
            sizes=[
                Subtotal("Play cards", of_type(*PLAY_TYPES), decks.PLAY_CARDS),
                Subtotal("Directors", of_type("director"), decks.DIRECTORS),
                Subtotal("Weapons", of_type("weapon"), decks.WEAPONS),
            ],
            types=[Subtotal(HEADINGS[kind], of_type(kind), type=kind) for kind in PLAY_TYPES],
            roles=[
                Subtotal("Attacks that open", with_all("attack", "opens")),
                Subtotal("Attacks that answer", with_all("attack", "on")),
                Subtotal("Cards that cancel", with_all("cancels")),
            ],
        )
