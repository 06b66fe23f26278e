"""The state of a bout. It holds every secret, so only view.py may turn it into output."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

from games.rules.card_tuples import Cards, without
from games.rules.fencing.cards.card import Card
from games.rules.fencing.moves import Move
from games.rules.protocol import Json

HAND_SIZE = 7
TOUCHES_TO_WIN = 5
DIRECTOR_SIZE = 3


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
    """Map the place of each cancelled card to the place of the card that cancels it.

    A card stands unless a standing card cancels it, so this works from the last card back.
    """
    cancelled_by: dict[int, int] = {}
    for place in reversed(range(len(pile))):
        laid = pile[place]
        if laid.card.cancels and laid.on is not None and place not in cancelled_by:
            cancelled_by[laid.on] = place
    return cancelled_by


def standing(pile: Pile) -> dict[int, LaidCard]:
    """Return the standing cards by place, in pile order."""
    cancelled = cancellations(pile)
    return {place: laid for place, laid in enumerate(pile) if place not in cancelled}


@dataclass(slots=True)
class Fencer:
    hand: Cards
    """Oldest first."""
    deck: Cards
    """The draw pile, top first."""
    weapons: Cards
    broken: frozenset[int] = frozenset()
    """Indexes into `weapons`."""
    relics: Cards = ()
    discards: Cards = ()
    score: int = 0
    penalties: int = 0
    first_was_red: bool = False

    @property
    def working(self) -> list[int]:
        return [place for place in range(len(self.weapons)) if place not in self.broken]

    @property
    def in_play(self) -> Cards:
        """The Relics, then the weapon in hand: the first that works."""
        working = self.working
        return (*self.relics, self.weapons[working[0]]) if working else self.relics

    def draw_up_to(self, size: int) -> None:
        wanted = max(0, size - len(self.hand))
        self.hand, self.deck = self.hand + self.deck[:wanted], self.deck[wanted:]

    def discard(self, cards: Cards) -> None:
        for card in cards:
            self.hand = without(self.hand, card)
        self.discards += cards

    def discard_relic(self, card: str) -> None:
        self.relics = without(self.relics, card)
        self.discards += (card,)


class Event(NamedTuple):
    """Something that both fencers saw happen. calls.py puts it into words."""

    what: str
    seat: int
    """The seat that it happened to."""
    card: str
    """The card that did it."""
    about: str = ""
    """A second card that it concerns."""
    number: int = 0
    kind: str = ""


class Call(NamedTuple):
    """The Director's ruling on an exchange, or on a penalised discard turn."""

    seq: int
    """The index of the move that led to it."""
    pile: Pile
    right_of_way: int | None
    events: tuple[Event, ...]


class Ending(NamedTuple):
    how: Literal["touches", "time", "priority", "draw", "weapons", "black-card"]
    winners: tuple[int, ...]

    @property
    def ended(self) -> str:
        if self.how == "touches":
            return "points"
        return "forfeit" if self.how in ("weapons", "black-card") else "time"


@dataclass(slots=True)
class State:
    """A position, never changed once `turns.apply` has returned it."""

    cards: Mapping[str, Card]
    faces: Mapping[str, Json]
    """Like `cards`, this covers both decks, and so must not be sent whole."""
    fencers: tuple[Fencer, ...]
    directors: Cards
    """The three that are turned up, then the set-aside ones, top first."""
    turn: int
    to_act: int
    touches_to_win: int = TOUCHES_TO_WIN
    first: int = 0
    shown: tuple[Cards, ...] = ()
    """The pairs of bottom cards that decided the first turn."""
    pile: Pile = ()
    just_passed: bool = False
    idle_turns: int = 0
    """Discard turns in a row that discarded nothing."""
    call: Call | None = None
    history: tuple[Move, ...] = ()
    ending: Ending | None = None

    def copy(self) -> "State":
        # Several times as fast as dataclasses.replace, and called for every move.
        state = State(*_state_fields(self))
        state.fencers = tuple([Fencer(*_fencer_fields(fencer)) for fencer in self.fencers])
        return state

    @property
    def phase(self) -> str:
        if self.ending:
            return "over"
        return "exchange" if self.pile else "open"

    @property
    def director(self) -> Cards:
        return self.directors[:DIRECTOR_SIZE]

    @property
    def scores(self) -> list[int]:
        return [fencer.score for fencer in self.fencers]

    def awaited(self) -> tuple[int, ...]:
        return () if self.ending else (self.to_act,)


def opponent(seat: int) -> int:
    return 1 - seat


_state_fields = attrgetter(*State.__match_args__)
_fencer_fields = attrgetter(*Fencer.__match_args__)
