"""Single elimination."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tournaments.systems.brackets import BracketMatch as Slot
from tournaments.systems.brackets import (
    Fixture,
    LoserOf,
    Part,
    Position,
    Source,
    UnassignedGames,
    WinnerOf,
    fill,
)
from tournaments.systems.brackets import Vacancy as Gap
from tournaments.systems.results import Id, Result, Table, Where
from tournaments.systems.standings import shared_places

Bracket = list[list[Slot[Id]]]


def seed_order(entrants: int) -> list[int]:
    """Seeds from the top of the bracket down, such that the best meet as late as they can."""
    order = [1, 2]
    while len(order) < entrants:
        order = [side for seed in order for side in (seed, 2 * len(order) + 1 - seed)]
    return order


def depth(entrants: int) -> int:
    """How many rounds it takes to leave one of them unbeaten."""
    return max(entrants - 1, 1).bit_length()


def layout(entrants: int, *, third_place: bool = False) -> list[Fixture]:
    rounds = depth(entrants)
    fixtures: list[Fixture] = []
    sources: Sequence[Source] = seed_order(entrants)
    for number in range(1, rounds + 1):
        latest = round_of(sources, Part.WINNERS, number, round_name(number, rounds), stage=number)
        fixtures += latest
        sources = [WinnerOf(fixture.spot) for fixture in latest]
    if third_place and rounds > 1:
        losers = [LoserOf(semi_final.spot) for semi_final in fixtures[-3:-1]]
        fixtures[-1:-1] = round_of(losers, Part.THIRD_PLACE, 1, "Third place", stage=rounds - 1)
    return fixtures


def round_of(
    sources: Sequence[Source], part: Part, number: int, title: str, *, stage: int
) -> list[Fixture]:
    """A round in which neighbours meet."""
    return [
        Fixture(Position(part, number, match), title, pair, stage)
        for match, pair in enumerate(zip(sources[::2], sources[1::2], strict=True), start=1)
    ]


def bracket(seeded: Sequence[Id], results: Iterable[Result[Id]]) -> Bracket[Id]:
    """Every round, for entrants in seed order. The top seeds get the byes."""
    tables = ((Where(1, number), Table(*result)) for number, result in enumerate(results, start=1))
    slots = fill(layout(len(seeded)), seeded, UnassignedGames(tables))
    return [list(slots) for _, slots in groupby(slots.values(), key=lambda slot: slot.round)]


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
