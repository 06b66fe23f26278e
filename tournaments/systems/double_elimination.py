"""Double elimination: a first defeat leads to the losers' bracket, and a second one out."""

from collections.abc import Sequence

from tournaments.systems import single_elimination
from tournaments.systems.brackets import (
    FIRST_FINAL,
    SECOND_FINAL,
    Fixture,
    LoserOf,
    Part,
    Position,
    Source,
    WinnerOf,
)


def layout(entrants: int) -> list[Fixture]:
    depth = single_elimination.depth(entrants)
    last = 2 * (depth - 1)
    fixtures = [_in_winners(fixture, depth) for fixture in single_elimination.layout(entrants)]

    def dropping_from(number: int) -> list[Source]:
        indexes = range(1, 2 ** (depth - number) + 1)
        return [LoserOf(Position(Part.WINNERS, number, index)) for index in indexes]

    def play(sources: Sequence[Source], number: int) -> list[Source]:
        title = "Losers' final" if number == last else f"Losers' round {number}"
        latest = single_elimination.round_of(sources, Part.LOSERS, number, title, stage=number)
        fixtures.extend(latest)
        return [WinnerOf(fixture.position) for fixture in latest]

    survivors = dropping_from(1)
    for wave, crossing in enumerate(crossings(depth), start=1):
        survivors = play(survivors, 2 * wave - 1)
        dropping = dropping_from(wave + 1)
        met = [(dropping[line ^ crossing], survivor) for line, survivor in enumerate(survivors)]
        survivors = play([source for pair in met for source in pair], 2 * wave)

    unbeaten = WinnerOf(Position(Part.WINNERS, depth, 1))
    again = LoserOf(FIRST_FINAL), WinnerOf(FIRST_FINAL)
    return [
        *fixtures,
        Fixture(FIRST_FINAL, "Final", (unbeaten, survivors[0]), last + 1),
        Fixture(SECOND_FINAL, "Second final", again, last + 1),
    ]


def crossings(depth: int) -> list[int]:
    """For each wave of losers after the first, return the bits to flip in the line it drops to.

    This delays rematches. Two waves from the same part of the winners' bracket stay apart until the
    losers' bracket has narrowed past the highest bit in which their flips differ. So each wave
    takes the flip that differs in the highest bits from all before it.
    """
    flips = [0]
    for wave in range(1, depth):
        before = [flip >> (wave - max(earlier, 1)) for earlier, flip in enumerate(flips)]
        _, flip = max(
            (sorted((flip ^ other).bit_length() for other in before), flip)
            for flip in range(2 ** (depth - wave - 1))
        )
        flips.append(flip)
    return flips[1:]


def _in_winners(fixture: Fixture, depth: int) -> Fixture:
    """Retitle a fixture for the winners' bracket. Its stage is the losers' round it leads to."""
    number = fixture.position.round
    title = "Winners' final" if number == depth else f"Winners' round {number}"
    return fixture._replace(title=title, stage=max(1, 2 * (number - 1)))
