"""The layout of a single-elimination bracket."""

from collections.abc import Sequence

from tournaments.systems.brackets import Fixture, LoserOf, Part, Position, Source, WinnerOf

_LAST_ROUNDS = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}


def seed_order(entrants: int) -> list[int]:
    """List the seeds from the top of the bracket down, so that the best meet last."""
    order = [1, 2]
    while len(order) < entrants:
        order = [side for seed in order for side in (seed, 2 * len(order) + 1 - seed)]
    return order


def depth(entrants: int) -> int:
    """Count the rounds that it takes to leave one entrant unbeaten."""
    return max(entrants - 1, 1).bit_length()


def layout(entrants: int, *, third_place: bool = False) -> list[Fixture]:
    rounds = depth(entrants)
    fixtures: list[Fixture] = []
    sources: Sequence[Source] = seed_order(entrants)
    for number in range(1, rounds + 1):
        title = _LAST_ROUNDS.get(rounds - number, f"Round {number}")
        latest = round_of(sources, Part.WINNERS, number, title, stage=number)
        fixtures += latest
        sources = [WinnerOf(fixture.position) for fixture in latest]
    if third_place and rounds > 1:
        losers = [LoserOf(semi_final.position) for semi_final in fixtures[-3:-1]]
        fixtures[-1:-1] = round_of(losers, Part.THIRD_PLACE, 1, "Third place", stage=rounds - 1)
    return fixtures


def round_of(
    sources: Sequence[Source], part: Part, number: int, title: str, *, stage: int
) -> list[Fixture]:
    """Lay out a round in which neighbouring sources meet."""
    return [
        Fixture(Position(part, number, index), title, pair, stage)
        for index, pair in enumerate(zip(sources[::2], sources[1::2], strict=True), start=1)
    ]
