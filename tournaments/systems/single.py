"""Single elimination."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Generic

from tournaments.systems.ranking import shared_places
from tournaments.systems.results import Id, Result


class Gap(Enum):
    """What a bracket has where it has no entrant."""

    NOBODY = "a bye, or both players before were absent"
    UNDECIDED = "the match before is not over"


@dataclass(frozen=True)
class Slot(Generic[Id]):
    """One match of the bracket. Rounds and numbers count from 1."""

    round: int
    number: int
    sides: tuple[Id | Gap, Id | Gap]
    winner: Id | Gap

    @property
    def entrants(self) -> list[Id]:
        return [side for side in self.sides if not isinstance(side, Gap)]

    @property
    def is_ready(self) -> bool:
        return self.winner is Gap.UNDECIDED and len(self.entrants) == 2


Bracket = list[list[Slot[Id]]]


def seed_order(entrants: int) -> list[int]:
    """Seeds from the top of the bracket down, such that the best meet as late as they can."""
    order = [1, 2]
    while len(order) < entrants:
        order = [side for seed in order for side in (seed, 2 * len(order) + 1 - seed)]
    return order


def bracket(seeded: Sequence[Id], results: Iterable[Result[Id]]) -> Bracket[Id]:
    """Every round, for entrants in seed order. The top seeds get the byes."""
    # Two entrants meet at most once, so the pair names their match.
    winners = {frozenset(result.seats): result.winners for result in results}
    sides: list[Id | Gap] = [
        seeded[seed - 1] if seed <= len(seeded) else Gap.NOBODY for seed in seed_order(len(seeded))
    ]
    rounds: Bracket[Id] = []
    while len(sides) > 1:
        slots = [
            Slot(len(rounds) + 1, number, pair, _winner(pair, winners))
            for number, pair in enumerate(zip(sides[::2], sides[1::2], strict=True), start=1)
        ]
        rounds.append(slots)
        sides = [slot.winner for slot in slots]
    return rounds


def is_over(rounds: Bracket[Id]) -> bool:
    return rounds[-1][0].winner is not Gap.UNDECIDED


def places(rounds: Bracket[Id]) -> dict[Id, int]:
    """For a finished bracket. Those who go out in the same round share a place."""
    reached = {
        entrant: slot.round for slots in rounds for slot in slots for entrant in slot.entrants
    }
    if not isinstance(champion := rounds[-1][0].winner, Gap):
        reached[champion] += 1
    return shared_places(reached)


def round_name(number: int, rounds: int) -> str:
    names = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}
    return names.get(rounds - number, f"Round {number}")


def _winner(
    pair: tuple[Id | Gap, Id | Gap], winners: dict[frozenset[Id], tuple[Id, ...]]
) -> Id | Gap:
    if Gap.UNDECIDED in pair:
        return Gap.UNDECIDED
    present = [side for side in pair if not isinstance(side, Gap)]
    through = winners.get(frozenset(present)) if len(present) == 2 else present
    if through is None:
        return Gap.UNDECIDED
    return through[0] if through else Gap.NOBODY
