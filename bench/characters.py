"""Whether the starter Characters are evenly matched, over seeded two-seat games between bots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from bench.engine import engine, play_easy_bots
from bench.figures import Figure
from binder.services.starter_cards import STARTERS, Starter
from games.bots.selfplay import starter_cast

DUELS_PER_PAIR = 180
FULL_GAMES = 10_800
"""Either way a Character plays about 2,700 games, for a standard error of one point."""

Sides = tuple[Sequence[Starter], Sequence[Starter]]


def measure() -> list[Figure]:
    alone, partnered = win_rates(duels(), Random(0)), win_rates(full_games(), Random(1))
    return [
        Figure(f"{starter.name}, {way}", "% won", [rates[starter.slug]], between=(42, 58))
        for way, rates in [("one against one", alone), ("with a partner", partnered)]
        for starter in STARTERS
    ]


def duels() -> Iterator[Sides]:
    """Pit each Character alone against each of the others."""
    for one, other in combinations(STARTERS, 2):
        yield from [([one], [other])] * DUELS_PER_PAIR


def full_games() -> Iterator[Sides]:
    """Draw a Fighter and a Support for each side, at random."""
    rng = Random(2)
    kinds = [[s for s in STARTERS if s.kind == kind] for kind in ("fighter", "support")]
    for _ in range(FULL_GAMES):
        fighters, supports = (rng.sample(starters, 2) for starters in kinds)
        yield [fighters[0], supports[0]], [fighters[1], supports[1]]


def win_rates(games: Iterable[Sides], rng: Random) -> dict[str, float]:
    """Return the percentage of decided games that each card won. The first lead alternates."""
    won, decided = Counter[str](), Counter[str]()
    for number, sides in enumerate(games):
        setup = engine.shuffle(seats=2, first=number % 2, sudden_death=False, rng=rng)
        setup["characters"] = starter_cast(sides)
        result = play_easy_bots(setup, rng).result
        if len(result.winners) == 1:
            won.update(setup["characters"]["offers"][result.winners[0]])
            decided.update(list(setup["characters"]["cards"]))
    return {slug: 100 * won[slug] / decided[slug] for slug in decided}
