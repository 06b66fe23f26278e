"""A record's bracket, and the pairings and places that can be read off it."""

from collections.abc import Mapping
from math import inf
from typing import Generic

from tournaments.systems import double_elimination, single_elimination
from tournaments.systems.brackets import (
    SECOND_FINAL,
    BracketMatch,
    Fixture,
    Part,
    Position,
    Source,
    Swap,
    UnassignedGames,
    Vacancy,
    WinnerOf,
    fill,
)
from tournaments.systems.pairings import Draw, Pairing
from tournaments.systems.record import Impossible, Record, System
from tournaments.systems.results import Ending, Id, Where
from tournaments.systems.scorecards import Scorecards
from tournaments.systems.standings import Standing, shared_places


class Bracket(Generic[Id]):
    def __init__(self, record: Record[Id], pinned: Mapping[Where, Position] | None = None) -> None:
        self.record = record
        self.fixtures = _layout(record)
        results = UnassignedGames(
            record.tables(), best_of=record.best_of, gone=record.gone, pinned=pinned
        )
        self.slots = fill(self.fixtures.values(), record.entrants, results)
        self.spots = {where: spot for spot, slot in self.slots.items() for where in slot.games}

    def strays(self) -> list[Where]:
        """The results that belong to no match."""
        games = (where for where, table in self.record.tables() if len(table.seats) > 1)
        return [where for where in games if where not in self.spots]

    def ready(self) -> dict[frozenset[Id], BracketMatch[Id]]:
        return {frozenset(slot.entrants): slot for slot in self.slots.values() if slot.is_ready}

    def title(self, slot: BracketMatch[Id]) -> str:
        return self.fixtures[slot.spot].title

    def why(self, slot: BracketMatch[Id]) -> str:
        """Why these two meet here."""
        record, (upper, lower) = self.record, slot.entrants
        if slot.games:
            score = f"{slot.wins(upper)} to {slot.wins(lower)}"
            return f"{record.listed(slot.entrants)} stand at {score} in a best of {record.best_of}."
        if slot.spot == SECOND_FINAL:
            return f"{record.listed(slot.entrants)} have now lost once each, so they meet again."
        sources = zip(slot.entrants, self.fixtures[slot.spot].sources, strict=True)
        ways = ", and ".join(f"{record.name(side)} {self._way(source)}" for side, source in sources)
        by_hand = any(
            (swap.part, swap.round, (line + 1) // 2) == slot.spot
            for swap in record.swaps
            for line in swap.lines
        )
        return f"{ways}; the organizer paired them." if by_hand else f"{ways}."

    def _way(self, source: Source) -> str:
        if isinstance(source, int):
            return f"is seed {source}"
        before = self.slots[source.spot]
        title = self.title(before)
        if not isinstance(source, WinnerOf):
            return f"lost to {self.record.listed(_opponents(before, before.loser))} ({title})"
        if not before.games:
            return f"went through without playing ({title})"
        return f"beat {self.record.listed(_opponents(before, before.winner))} ({title})"


def pair(record: Record[Id]) -> Draw[Id]:
    bracket, busy = Bracket(record), record.busy
    return Draw(
        tuple(
            Pairing(tuple(slot.entrants), bracket.title(slot), bracket.why(slot))
            for seats, slot in bracket.ready().items()
            if not seats & busy
        )
    )


def is_over(record: Record[Id]) -> bool:
    return not Bracket(record).ready()


def still_in(record: Record[Id]) -> set[Id]:
    """Those who can still win the bracket, or have won it."""
    return {
        entrant
        for entrant, slot in _last_matches(record).items()
        if slot.part is not Part.THIRD_PLACE and slot.winner in (entrant, Vacancy.UNDECIDED)
    }


def knocked_out(record: Record[Id]) -> set[Id]:
    """Those whose last match in the bracket was played, and lost."""
    return {
        entrant
        for entrant, slot in _last_matches(record).items()
        if slot.loser == entrant
        and slot.games
        and slot.games[max(slot.games)].ending is Ending.PLAYED
    }


def standings(record: Record[Id]) -> list[Standing[Id]]:
    """Those who are still in share first place, and those who went out together share theirs."""
    bracket, ledger = Bracket(record), Scorecards(record)
    on_top = "is still in" if bracket.ready() else "won the bracket"
    fates: dict[Id, tuple[float, str]] = {}
    for slot in bracket.slots.values():
        _, title, _, stage = bracket.fixtures[slot.spot]
        for entrant in slot.entrants:
            if slot.winner not in (entrant, Vacancy.UNDECIDED):
                fates[entrant] = stage, f"went out at this stage: {title}"
            elif slot.part is not Part.THIRD_PLACE:
                fates[entrant] = inf, on_top
            elif slot.winner == entrant:
                fates[entrant] = stage + 0.5, "won the match for third place"
    fates |= dict.fromkeys(record.disqualified, (-inf, "was disqualified"))
    places = shared_places({entrant: stage for entrant, (stage, _) in fates.items()})
    return [
        Standing(one, places[one], ledger.points[one], {}, f"{record.name(one)} {fates[one][1]}.")
        for one in sorted(record.entrants, key=places.__getitem__)
    ]


def _last_matches(record: Record[Id]) -> dict[Id, BracketMatch[Id]]:
    return {entrant: slot for slot in Bracket(record).slots.values() for entrant in slot.entrants}


def _opponents(slot: BracketMatch[Id], side: Id | Vacancy) -> list[Id]:
    return [entrant for entrant in slot.entrants if entrant != side]


def _layout(record: Record[Id]) -> dict[Position, Fixture]:
    if record.system is System.DOUBLE:
        layout = double_elimination.layout(len(record.entrants))
    else:
        layout = single_elimination.layout(len(record.entrants), third_place=record.third_place)
    fixtures = {fixture.spot: fixture for fixture in layout}
    for swap in record.swaps:
        _swap(fixtures, swap)
    return fixtures


def _swap(fixtures: dict[Position, Fixture], swap: Swap) -> None:
    lines = [
        (Position(swap.part, swap.round, (line + 1) // 2), (line + 1) % 2) for line in swap.lines
    ]
    if swap.part is Part.FINALS or any(spot not in fixtures for spot, _ in lines):
        raise Impossible("A swap names a line that this bracket does not have, or cannot move.")
    sources = [fixtures[spot].sources[side] for spot, side in lines]
    for (spot, side), source in zip(lines, reversed(sources), strict=True):
        upper, lower = fixtures[spot].sources
        swapped = (upper, source) if side else (source, lower)
        fixtures[spot] = fixtures[spot]._replace(sources=swapped)
