"""The Play Pile: which card lies on which, and which of them stand."""

from typing import NamedTuple

from games.rules.fencing.cards.card import Card


class LaidCard(NamedTuple):
    seat: int
    id: str
    card: Card
    on: int | None

    @property
    def kinds(self) -> frozenset[str]:
        return self.card.kinds_as_opener if self.on is None else self.card.kinds_as_answer


Pile = tuple[LaidCard, ...]


def cancellations(pile: Pile) -> dict[int, int]:
    """The place of each cancelled card, and of the card that cancels it.

    A card stands unless a standing card cancels it, so this works from the last card back.
    """
    cancelled_by: dict[int, int] = {}
    for place in reversed(range(len(pile))):
        laid = pile[place]
        if laid.card.cancels and laid.on is not None and place not in cancelled_by:
            cancelled_by[laid.on] = place
    return cancelled_by


def standing(pile: Pile) -> dict[int, LaidCard]:
    """The standing cards by place, in pile order."""
    cancelled = cancellations(pile)
    return {place: laid for place, laid in enumerate(pile) if place not in cancelled}
