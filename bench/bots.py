"""Whether each bot beats the level below it, and how long it takes over a move."""

import time
from collections import Counter, defaultdict
from math import sqrt
from random import Random
from statistics import mean
from typing import NamedTuple

from bench.figures import Figure
from games.bots import BOTS, Bot
from games.bots.selfplay import play_series
from games.rules.protocol import Json
from games.rules.registry import ENGINES

SEED = 2000
"""Not one that the bots were tuned on."""
MAX_MS_PER_MOVE = 50


class TimedBot:
    """Wraps a bot, and notes each move's CPU time, which other load does not change."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def __call__(self, view: Json, rng: Random) -> Json:
        began = time.process_time()
        move = self.bot(view, rng)
        self.seconds.append(time.process_time() - began)
        return move


class Trial(NamedTuple):
    """One bot against a weaker level in all the other seats."""

    game: str
    level: str
    against: str
    games: int
    goal: float | None = None
    seats: int = 2
    characters: bool = False

    def __str__(self) -> str:
        rivals = self.against if self.seats == 2 else f"{self.seats - 1} {self.against}"
        return f"{self.game}{', Characters' * self.characters}: {self.level} beats {rivals}"


TRIALS = [
    Trial("fmsf", "easy", "random", 400),
    Trial("fmsf", "medium", "easy", 2000, goal=65),
    Trial("fmsf", "hard", "medium", 2000, goal=55),
    Trial("fmsf", "medium", "easy", 400, characters=True),
    Trial("fmsf", "hard", "medium", 300, characters=True),
    Trial("fmsf", "medium", "easy", 400, seats=4),
    Trial("fmsf", "hard", "medium", 300, seats=4),
    Trial("fmsf", "hard", "medium", 100, seats=8),
    Trial("fencing", "easy", "random", 200),
    Trial("fencing", "medium", "easy", 200),
    Trial("fencing", "hard", "medium", 1000),
]


def measure() -> list[Figure]:
    figures, seconds = [], defaultdict[str, list[float]](list)
    for trial in TRIALS:
        bot = TimedBot(BOTS[trial.game][trial.level])
        figures.append(_share_won(trial, bot))
        seconds[f"{trial.game}: {trial.level}"] += bot.seconds
    for name, moves in seconds.items():
        figures += [
            Figure(f"{name}, mean move", "ms", [1000 * mean(moves)]),
            Figure(f"{name}, slowest move", "ms", [1000 * max(moves)], under=MAX_MS_PER_MOVE),
        ]
    return figures


def _share_won(trial: Trial, bot: TimedBot) -> Figure:
    """Return the bot's share of the games that were decided."""
    bots: list[Bot] = [bot, *[BOTS[trial.game][trial.against]] * (trial.seats - 1)]
    winners = Counter(
        play_series(
            ENGINES[trial.game], bots, games=trial.games, seed=SEED, characters=trial.characters
        )
    )
    won, decided = winners[0], trial.games - winners[None]
    interval = _wilson_interval(won, decided)
    return Figure(str(trial), "%", [100 * won / decided], at_least=trial.goal, interval=interval)


def _wilson_interval(won: int, played: int) -> tuple[float, float]:
    """Return the 95% confidence interval of a share, in percent."""
    z = 1.96
    middle, spread = won + z**2 / 2, z * sqrt(won * (played - won) / played + z**2 / 4)
    return 100 * (middle - spread) / (played + z**2), 100 * (middle + spread) / (played + z**2)
