"""Pairings and standings for single and double elimination."""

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
        self.matches = fill(self.fixtures.values(), record.entrants, results)
        self.positions = {
            where: position for position, match in self.matches.items() for where in match.games
        }

    def stray_results(self) -> list[Where]:
        """List the results that belong to no match."""
        games = (where for where, table in self.record.tables() if len(table.seats) > 1)
        return [where for where in games if where not in self.positions]

    def ready(self) -> dict[frozenset[Id], BracketMatch[Id]]:
        return {
            frozenset(match.entrants): match for match in self.matches.values() if match.is_ready
        }

    def title(self, match: BracketMatch[Id]) -> str:
        return self.fixtures[match.position].title

    def why(self, match: BracketMatch[Id]) -> str:
        """Explain why these two meet in this match."""
        record, (upper, lower) = self.record, match.entrants
        if match.games:
            score = f"{match.wins(upper)} to {match.wins(lower)}"
            return (
                f"{record.listed(match.entrants)} stand at {score} in a best of {record.best_of}."
            )
        if match.position == SECOND_FINAL:
            return f"{record.listed(match.entrants)} have now lost once each, so they meet again."
        sources = zip(match.entrants, self.fixtures[match.position].sources, strict=True)
        routes = ", and ".join(
            f"{record.name(side)} {self._describe_source(source)}" for side, source in sources
        )
        by_hand = any(
            (swap.part, swap.round, (line + 1) // 2) == match.position
            for swap in record.swaps
            for line in swap.lines
        )
        return f"{routes}; the organizer paired them." if by_hand else f"{routes}."

    def _describe_source(self, source: Source) -> str:
        if isinstance(source, int):
            return f"is seed {source}"
        before = self.matches[source.position]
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
            Pairing(tuple(match.entrants), bracket.title(match), bracket.why(match))
            for seats, match in bracket.ready().items()
            if not seats & busy
        )
    )


def is_over(record: Record[Id]) -> bool:
    return not Bracket(record).ready()


def still_in(record: Record[Id]) -> set[Id]:
    """Return those who can still win the bracket, or have won it."""
    return {
        entrant
        for entrant, match in _last_matches(record).items()
        if match.part is not Part.THIRD_PLACE and match.winner in (entrant, Vacancy.UNDECIDED)
    }


def knocked_out(record: Record[Id]) -> set[Id]:
    """Return those who played and lost their last match in the bracket."""
    return {
        entrant
        for entrant, match in _last_matches(record).items()
        if match.loser == entrant
        and match.games
        and match.games[max(match.games)].ending is Ending.PLAYED
    }


def standings(record: Record[Id]) -> list[Standing[Id]]:
    """Rank a bracket. Those still in share first place, and those out together share theirs."""
    bracket, scorecards = Bracket(record), Scorecards(record)
    on_top = "is still in" if bracket.ready() else "won the bracket"
    outcomes: dict[Id, tuple[float, str]] = {}
    for match in bracket.matches.values():
        _, title, _, stage = bracket.fixtures[match.position]
        for entrant in match.entrants:
            if match.winner not in (entrant, Vacancy.UNDECIDED):
                outcomes[entrant] = stage, f"went out at this stage: {title}"
            elif match.part is not Part.THIRD_PLACE:
                outcomes[entrant] = inf, on_top
            elif match.winner == entrant:
                outcomes[entrant] = stage + 0.5, "won the match for third place"
    outcomes |= dict.fromkeys(record.disqualified, (-inf, "was disqualified"))
    places = shared_places({entrant: stage for entrant, (stage, _) in outcomes.items()})
    return [
        Standing(
            one, places[one], scorecards.points[one], {}, f"{record.name(one)} {outcomes[one][1]}."
        )
        for one in sorted(record.entrants, key=places.__getitem__)
    ]


def _last_matches(record: Record[Id]) -> dict[Id, BracketMatch[Id]]:
    return {
        entrant: match for match in Bracket(record).matches.values() for entrant in match.entrants
    }


def _opponents(match: BracketMatch[Id], side: Id | Vacancy) -> list[Id]:
    return [entrant for entrant in match.entrants if entrant != side]


def _layout(record: Record[Id]) -> dict[Position, Fixture]:
    if record.system is System.DOUBLE:
        layout = double_elimination.layout(len(record.entrants))
    else:
        layout = single_elimination.layout(len(record.entrants), third_place=record.third_place)
    fixtures = {fixture.position: fixture for fixture in layout}
    for swap in record.swaps:
        _swap(fixtures, swap)
    return fixtures


def _swap(fixtures: dict[Position, Fixture], swap: Swap) -> None:
    lines = [
        (Position(swap.part, swap.round, (line + 1) // 2), (line + 1) % 2) for line in swap.lines
    ]
    if swap.part is Part.FINALS or any(position not in fixtures for position, _ in lines):
        raise Impossible("A swap names a line that this bracket does not have, or cannot move.")
    sources = [fixtures[position].sources[side] for position, side in lines]
    for (position, side), source in zip(lines, reversed(sources), strict=True):
        upper, lower = fixtures[position].sources
        swapped = (upper, source) if side else (source, lower)
        fixtures[position] = fixtures[position]._replace(sources=swapped)
