"""The parts of a bracket: fixtures are its empty boxes, and slots are those boxes filled in."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Generic, NamedTuple

from tournaments.systems.results import Id, Table, Where


class Gap(Enum):
    """What a bracket has where it has no entrant."""

    NOBODY = "a bye, or both players before were absent"
    UNDECIDED = "the match before is not over"


class Part(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINALS = "finals"
    THIRD_PLACE = "third-place"


class Spot(NamedTuple):
    """Where a match is in its bracket. Rounds and numbers count from 1."""

    part: Part
    round: int
    number: int


@dataclass(frozen=True)
class WinnerOf:
    spot: Spot


@dataclass(frozen=True)
class LoserOf:
    spot: Spot


Source = int | WinnerOf | LoserOf
"""A number is a seed."""


class Fixture(NamedTuple):
    spot: Spot
    title: str
    sources: tuple[Source, Source]
    stage: int
    """How far somebody has come who goes no further. Equal stages share a place."""


class Swap(NamedTuple):
    """A pairing changed by hand: two lines of a round, counted from its top, change places."""

    part: Part
    round: int
    lines: tuple[int, int]


@dataclass(frozen=True)
class Slot(Generic[Id]):
    """One match of the bracket. Rounds and numbers count from 1."""

    round: int
    number: int
    sides: tuple[Id | Gap, Id | Gap]
    winner: Id | Gap
    part: Part = Part.WINNERS
    games: dict[Where, Table[Id]] = field(default_factory=dict, compare=False)

    @property
    def spot(self) -> Spot:
        return Spot(self.part, self.round, self.number)

    @property
    def entrants(self) -> list[Id]:
        return [side for side in self.sides if not isinstance(side, Gap)]

    @property
    def is_ready(self) -> bool:
        return self.winner is Gap.UNDECIDED and len(self.entrants) == 2

    @property
    def loser(self) -> Id | Gap:
        """After a double forfeit neither goes on, not even as a loser."""
        if isinstance(self.winner, Gap):
            return self.winner
        return self.sides[1] if self.winner == self.sides[0] else self.sides[0]

    def wins(self, entrant: Id) -> int:
        return sum(entrant in game.winners for game in self.games.values())
