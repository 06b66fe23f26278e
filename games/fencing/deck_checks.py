"""Whether a player may bring a deck, and what it is made of."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from binder.models.collections import Copy
from games.fencing.catalogue import HEADINGS, Catalogue, CatalogueCard, catalogue
from games.rules.fencing import decks
from games.rules.fencing.cards.vocabulary import PLAY_TYPES

Counts = Mapping[str, int]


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
    """Knows the cards and one player's binder, so that it checks any number of decks at no cost."""

    def __init__(self, user_id: int | None) -> None:
        self.cards: Catalogue = catalogue()
        won = Copy.objects.won().filter(owner=user_id) if user_id else Copy.objects.none()
        self._won = Counter(won.values_list("character", flat=True))

    def owned(self, entry: CatalogueCard) -> int | None:
        """None for a card that everyone may use."""
        return self._won[entry.collectible_id] if entry.collectible_id else None

    def problems(self, counts: Counts) -> list[str]:
        found = decks.problems(counts, {card: entry.data for card, entry in self.cards.items()})
        for entry, count in self.held(counts):
            if (owned := self.owned(entry)) is not None and count > owned:
                found.append(
                    f"{entry.name} is a promotional card. This deck has {count}, and your binder "
                    f"has {owned or 'none'} from a code or a trade."
                )
        return found

    def held(self, counts: Counts) -> list[tuple[CatalogueCard, int]]:
        return [(self.cards[card], count) for card, count in counts.items() if card in self.cards]

    def breakdown(self, counts: Counts) -> Breakdown:
        held = self.held(counts)

        def of(*types: str) -> int:
            return sum(count for entry, count in held if entry.type in types)

        def that(*parts: str) -> int:
            return sum(count for entry, count in held if all(map(entry.data.get, parts)))

        return Breakdown(
            sizes=[
                Subtotal("Play cards", of(*PLAY_TYPES), decks.PLAY_CARDS),
                Subtotal("Directors", of("director"), decks.DIRECTORS),
                Subtotal("Weapons", of("weapon"), decks.WEAPONS),
            ],
            types=[Subtotal(HEADINGS[kind], of(kind), type=kind) for kind in PLAY_TYPES],
            roles=[
                Subtotal("Attacks that open", that("attack", "opens")),
                Subtotal("Attacks that answer", that("attack", "on")),
                Subtotal("Cards that cancel", that("cancels")),
            ],
        )
