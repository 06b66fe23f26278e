"""The parts of a bracket, and how the results fill in a bracket of any shape."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Generic, NamedTuple

from tournaments.systems.results import Ending, Id, Table, Where


class Vacancy(Enum):
    """Why a side of a match has no entrant."""

    NOBODY = "a bye, or both players before were absent"
    UNDECIDED = "the match before is not over"


class Part(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINALS = "finals"
    THIRD_PLACE = "third-place"


class Position(NamedTuple):
    """Where a match is in its bracket. Rounds and numbers count from 1."""

    part: Part
    round: int
    number: int


@dataclass(frozen=True)
class WinnerOf:
    position: Position


@dataclass(frozen=True)
class LoserOf:
    position: Position


Source = int | WinnerOf | LoserOf
"""Where a side of a match comes from. A number is a seed."""


class Fixture(NamedTuple):
    """A match in a bracket's layout, before it is known who plays in it."""

    position: Position
    title: str
    sources: tuple[Source, Source]
    stage: int
    """How far an entrant got who goes out here. Equal stages share a place."""


class Swap(NamedTuple):
    """A pairing changed by hand: two lines of a round, counted from its top, change places."""

    part: Part
    round: int
    lines: tuple[int, int]


@dataclass(frozen=True)
class BracketMatch(Generic[Id]):
    """A fixture, filled in with its entrants, games and winner."""

    round: int
    number: int
    sides: tuple[Id | Vacancy, Id | Vacancy]
    winner: Id | Vacancy
    part: Part
    games: dict[Where, Table[Id]] = field(compare=False)

    @property
    def position(self) -> Position:
        return Position(self.part, self.round, self.number)

    @property
    def entrants(self) -> list[Id]:
        return [side for side in self.sides if not isinstance(side, Vacancy)]

    @property
    def is_ready(self) -> bool:
        return self.winner is Vacancy.UNDECIDED and len(self.entrants) == 2

    @property
    def loser(self) -> Id | Vacancy:
        """The loser. After a double forfeit neither side goes on, not even as a loser."""
        if isinstance(self.winner, Vacancy):
            return self.winner
        return self.sides[1] if self.winner == self.sides[0] else self.sides[0]

    def wins(self, entrant: Id) -> int:
        return sum(entrant in game.winners for game in self.games.values())


FIRST_FINAL, SECOND_FINAL = Position(Part.FINALS, 1, 1), Position(Part.FINALS, 2, 1)


class UnassignedGames(Generic[Id]):
    """The games that are not yet assigned to a match, grouped by who played them."""

    def __init__(
        self,
        tables: Iterable[tuple[Where, Table[Id]]],
        *,
        best_of: int = 1,
        gone: Collection[Id] = (),
        pinned: Mapping[Where, Position] | None = None,
    ) -> None:
        """A game in `pinned` can be assigned only to the match at that position."""
        self._needed = best_of // 2 + 1
        self._gone = gone
        self._pinned = pinned or {}
        self._games: defaultdict[frozenset[Id], dict[Where, Table[Id]]] = defaultdict(dict)
        self._games_left: Counter[Id] = Counter()
        for where, table in tables:
            if len(table.seats) == 2:
                self._games[frozenset(table.seats)][where] = table
                self._games_left.update(table.seats)

    def decide(
        self, position: Position, pair: list[Id]
    ) -> tuple[Id | Vacancy, dict[Where, Table[Id]]]:
        """Assign this pair's next games to a match. Return its winner and those games."""
        games: dict[Where, Table[Id]] = {}
        wins: Counter[Id] = Counter()
        waiting = self._games[frozenset(pair)]
        for where in [where for where in waiting if self._pinned.get(where, position) == position]:
            game = games[where] = waiting.pop(where)
            self._games_left.subtract(pair)
            if not game.winners:
                return Vacancy.NOBODY, games
            winner = game.winners[0]
            wins[winner] += 1
            if wins[winner] == self._needed or game.ending is Ending.FORFEIT:
                return winner, games
        # Somebody who left was still here for as long as they have results.
        here = [side for side in pair if side not in self._gone or self._games_left[side]]
        return (Vacancy.UNDECIDED if len(here) == 2 else _walkover(here)), games


def fill(
    layout: Iterable[Fixture], seeded: Sequence[Id], results: UnassignedGames[Id]
) -> dict[Position, BracketMatch[Id]]:
    """Fill in every fixture. A second final is left out once it is known not to be needed."""
    matches: dict[Position, BracketMatch[Id]] = {}

    def side(source: Source) -> Id | Vacancy:
        if isinstance(source, int):
            return seeded[source - 1] if source <= len(seeded) else Vacancy.NOBODY
        before = matches[source.position]
        return before.winner if isinstance(source, WinnerOf) else before.loser

    for position, _, (upper, lower), _ in layout:
        if position == SECOND_FINAL and _is_decisive(matches[FIRST_FINAL]):
            continue
        sides = side(upper), side(lower)
        present = [side for side in sides if not isinstance(side, Vacancy)]
        games: dict[Where, Table[Id]] = {}
        if Vacancy.UNDECIDED in sides:
            winner: Id | Vacancy = Vacancy.UNDECIDED
        elif len(present) == 2:
            winner, games = results.decide(position, present)
        else:
            winner = _walkover(present)
        matches[position] = BracketMatch(
            position.round, position.number, sides, winner, position.part, games
        )
    return matches


def _walkover(present: list[Id]) -> Id | Vacancy:
    return present[0] if present else Vacancy.NOBODY


def _is_decisive(final: BracketMatch[Id]) -> bool:
    """Say whether the first final is over, and did not give the unbeaten side a first defeat."""
    if final.winner is Vacancy.UNDECIDED:
        return False
    return len(final.entrants) < 2 or final.winner != final.sides[1]
