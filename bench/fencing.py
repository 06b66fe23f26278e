"""Whether the fencing starter decks are even, how strong the bots are, and how bouts go."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, product
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

from bench.bots import TimedBot
from bench.figures import Figure
from games.bots import BOTS, Bot
from games.bots.selfplay import play_game
from games.rules.fencing.starter_decks import STARTER_DECKS
from games.rules.protocol import Json
from games.rules.registry import ENGINES

BOUTS_PER_PAIRING = 1500
"""A share near 50% then has a standard error of 1.3 points."""
BOUTS_PER_LEVEL = 900
BEST = "medium"

# These are assumptions: no person has been timed.
SECONDS_TO_CHOOSE = 8
SECONDS_FOR_A_FORCED_PASS = 2
SECONDS_TO_READ_A_CALL = 4

ENDINGS = {
    "touches": "by five touches",
    "time": "at time, on the score",
    "priority": "at time, by Priority",
    "draw": "at time, level",
    "weapons": "for want of a weapon",
    "black-card": "by a black card",
}
engine = ENGINES["fencing"]


class Entrant(NamedTuple):
    deck: str
    level: str


class Bout(NamedTuple):
    won: bool | None
    """By the first entrant. None for a draw."""
    starter_won: bool
    how: str
    choices: int
    forced_passes: int
    calls: int
    slowest_move: float
    """Processor seconds."""

    @property
    def minutes(self) -> float:
        return (
            self.choices * SECONDS_TO_CHOOSE
            + self.forced_passes * SECONDS_FOR_A_FORCED_PASS
            + self.calls * SECONDS_TO_READ_A_CALL
        ) / 60


def measure() -> list[Figure]:
    figures, even = [], []
    for one, other in combinations(STARTER_DECKS, 2):
        bouts = _play([(Entrant(one, BEST), Entrant(other, BEST))], BOUTS_PER_PAIRING)
        name = f"Fencing: {one} beats {other}"
        figures.append(Figure(name, "%", [_win_percentage(bouts)], between=(42, 58)))
        even += bouts
    for level, goal in (("random", 80), ("easy", None)):
        decks = product(STARTER_DECKS, repeat=2)
        bouts = _play([(Entrant(a, BEST), Entrant(b, level)) for a, b in decks], BOUTS_PER_LEVEL)
        # Here a draw counts against the bot.
        share = 100 * mean(bout.won is True for bout in bouts)
        figures.append(Figure(f"Fencing: {BEST} beats {level}", "%", [share], at_least=goal))
    return figures + _bout_figures(even)


def _bout_figures(bouts: list[Bout]) -> list[Figure]:
    endings = Counter(bout.how for bout in bouts)
    minutes = quantiles([bout.minutes for bout in bouts], n=10)
    starter = 100 * mean(bout.starter_won for bout in bouts if bout.won is not None)
    return [
        *(
            Figure(
                f"Bouts that end {words}",
                "%",
                [100 * endings[how] / len(bouts)],
                at_least=50 if how == "touches" else None,
            )
            for how, words in ENDINGS.items()
        ),
        Figure("The first turn wins", "%", [starter]),
        Figure("Exchanges in a bout, median", "", [median(bout.calls for bout in bouts)]),
        Figure("Choices in a bout, median", "", [median(bout.choices for bout in bouts)]),
        Figure("Forced passes, median", "", [median(bout.forced_passes for bout in bouts)]),
        Figure("A bout at a person's pace, middle 80%", "min", minutes, between=(8, 12)),
        Figure(
            "A bot's slowest move of a bout, 99th centile",
            "ms",
            [1000 * quantiles([bout.slowest_move for bout in bouts], n=100)[-1]],
            under=50,
        ),
    ]


def _win_percentage(bouts: list[Bout]) -> float:
    return 100 * mean(bout.won for bout in bouts if bout.won is not None)


def _play(pairings: list[tuple[Entrant, Entrant]], count: int) -> list[Bout]:
    each = [pairings[number % len(pairings)] for number in range(count)]
    with ProcessPoolExecutor() as pool:
        return list(pool.map(fence, each, range(count), chunksize=50))


def fence(entrants: tuple[Entrant, Entrant], number: int) -> Bout:
    """Play one seeded bout. The entrants change seats from each to the next."""
    rng, seat_of_first = Random(f"{entrants} {number}"), number % 2
    seated = entrants[::-1] if seat_of_first else entrants
    kits = [STARTER_DECKS[entrant.deck].kit() for entrant in seated]
    setup = engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng, kits=kits)
    bots = [TimedBot(BOTS["fencing"][entrant.level]) for entrant in seated]
    pace = Counter[str]()
    played = play_game(
        engine, setup, [partial(_paced, bot, pace) for bot in bots], rng, remember=False
    )
    view = engine.view_for(played.last_state, None)
    winners = view["ending"]["winners"]
    return Bout(
        won=seat_of_first in winners if len(winners) == 1 else None,
        starter_won=winners == [view["first"]["seat"]],
        how=view["ending"]["how"],
        choices=pace["choices"],
        forced_passes=pace["forced_passes"],
        calls=pace["calls"],
        slowest_move=max(seconds for bot in bots for seconds in bot.seconds),
    )


def _paced(bot: Bot, pace: Counter[str], view: Json, rng: Random) -> Json:
    """Return the bot's move, and count it by what it would ask of a person."""
    move = bot(view, rng)
    is_pass = move["do"] == "pass"
    pace["forced_passes" if is_pass and len(view["moves"]) == 1 else "choices"] += 1
    pace["calls"] += is_pass and view["pass_ends"]
    return move
