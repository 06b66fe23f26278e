"""The state of a game. It holds every secret, so only view.py may turn it into output."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from games.rules.card_tuples import Cards
from games.rules.fmsf.cards import HAND_SIZE
from games.rules.fmsf.characters.cast import Cast, EventKind, TriggerEvent
from games.rules.fmsf.moves import Move
from games.rules.protocol import Json

POINTS_TO_WIN = 5

Phase = Literal["lead", "answer", "deal", "discard", "over", "pick", "throws"]


class LiveStrike(NamedTuple):
    owner: int
    target: int
    line: str
    card: str
    blocks_needed: int = 1


_NO_CHARACTERS = Cast()


@dataclass(slots=True)
class State:
    """A position, never changed once `apply` has returned it. Every field is immutable."""

    phase: Phase
    hands: tuple[Cards, ...]
    deck: Cards
    """Top first."""
    scores: tuple[int, ...]
    points_to_win: int
    leader: int
    """Who leads now, or will after the deal or the discards."""
    fight_stack: Cards = ()
    live: LiveStrike | None = None
    scorer: int | None = None
    """Who made the latest point, and so does not discard after it."""
    to_discard: tuple[int, ...] = ()
    spent: Cards = ()
    """Cards that have left the game."""
    history: tuple[Move, ...] = ()
    ended: Literal["points", "deck"] | None = None
    cast: Cast = _NO_CHARACTERS
    recent_cache: tuple[Json, ...] = field(default=(), compare=False, repr=False)
    """view.py's cache of the recent moves in public form. The only field that is set later."""

    def copy(self) -> "State":
        # Several times as fast as dataclasses.replace, and called for every move.
        return State(*_fields_of(self))

    @property
    def seats(self) -> range:
        return range(len(self.hands))

    def clockwise_from(self, seat: int) -> list[int]:
        return [*self.seats[seat:], *self.seats[:seat]]

    def cards_missing(self) -> int:
        """Count the cards that it takes to fill every hand."""
        return HAND_SIZE * len(self.hands) - sum(map(len, self.hands))

    def awaited(self) -> tuple[int, ...]:
        if self.phase == "pick":
            return self.cast.to_pick[:1]
        if self.live and self.phase == "answer":
            return (self.live.target,)
        return (self.leader,) if self.phase == "lead" else self.to_discard

    def trigger_event(self, kind: EventKind, strike: LiveStrike) -> TriggerEvent:
        return TriggerEvent(kind, strike.owner, strike.target, strike.line, self.scores)

    def is_won(self) -> bool:
        return self.points_to_win in self.scores

    def winners(self) -> tuple[int, ...]:
        if not self.ended:
            return ()
        return tuple(seat for seat in self.seats if self.scores[seat] == max(self.scores))


_fields_of = attrgetter(*State.__match_args__)
