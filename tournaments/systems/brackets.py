"""Filling in a bracket of any shape from the results."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic

from tournaments.systems.results import Ending, Id, Table, Where
from tournaments.systems.slots import Fixture, Gap, Part, Slot, Source, Spot, WinnerOf

FIRST_FINAL, SECOND_FINAL = Spot(Part.FINALS, 1, 1), Spot(Part.FINALS, 2, 1)


class Results(Generic[Id]):
    """The games that have yet to find their match, by who played them."""

    def __init__(
        self,
        tables: Iterable[tuple[Where, Table[Id]]],
        *,
        best_of: int = 1,
        gone: Collection[Id] = (),
        pinned: Mapping[Where, Spot] | None = None,
    ) -> None:
        """A game that is `pinned` counts for that match or for none."""
        self._needed = best_of // 2 + 1
        self._gone = gone
        self._pinned = pinned or {}
        self._games: defaultdict[frozenset[Id], dict[Where, Table[Id]]] = defaultdict(dict)
        self._to_come: Counter[Id] = Counter()
        for where, table in tables:
            if len(table.seats) == 2:
                self._games[frozenset(table.seats)][where] = table
                self._to_come.update(table.seats)

    def decide(self, spot: Spot, pair: list[Id]) -> tuple[Id | Gap, dict[Where, Table[Id]]]:
        """The winner of a match, and the games that it took."""
        games: dict[Where, Table[Id]] = {}
        wins: Counter[Id] = Counter()
        waiting = self._games[frozenset(pair)]
        for where in [where for where in waiting if self._pinned.get(where, spot) == spot]:
            game = games[where] = waiting.pop(where)
            self._to_come.subtract(pair)
            if not game.winners:
                return Gap.NOBODY, games
            winner = game.winners[0]
            wins[winner] += 1
            if wins[winner] == self._needed or game.ending is Ending.FORFEIT:
                return winner, games
        # Somebody who left was still here for as long as they have results.
        here = [side for side in pair if side not in self._gone or self._to_come[side]]
        return (Gap.UNDECIDED if len(here) == 2 else _walkover(here)), games


def fill(
    layout: Iterable[Fixture], seeded: Sequence[Id], results: Results[Id]
) -> dict[Spot, Slot[Id]]:
    """A second final is left out once it is known not to be needed."""
    slots: dict[Spot, Slot[Id]] = {}

    def side(source: Source) -> Id | Gap:
        if isinstance(source, int):
            return seeded[source - 1] if source <= len(seeded) else Gap.NOBODY
        before = slots[source.spot]
        return before.winner if isinstance(source, WinnerOf) else before.loser

    for spot, _, (upper, lower), _ in layout:
        if spot == SECOND_FINAL and _settles_it(slots[FIRST_FINAL]):
            continue
        sides = side(upper), side(lower)
        present = [side for side in sides if not isinstance(side, Gap)]
        games: dict[Where, Table[Id]] = {}
        if Gap.UNDECIDED in sides:
            winner: Id | Gap = Gap.UNDECIDED
        elif len(present) == 2:
            winner, games = results.decide(spot, present)
        else:
            winner = _walkover(present)
        slots[spot] = Slot(spot.round, spot.number, sides, winner, spot.part, games)
    return slots


def _walkover(present: list[Id]) -> Id | Gap:
    return present[0] if present else Gap.NOBODY


def _settles_it(final: Slot[Id]) -> bool:
    """It does unless the losers' champion gives the other finalist a first defeat."""
    if final.winner is Gap.UNDECIDED:
        return False
    return len(final.entrants) < 2 or final.winner != final.sides[1]
