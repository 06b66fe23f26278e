"""How fast the rules run, on one core, over seeded games of every size."""

import time
from collections.abc import Callable
from random import Random

from bench.figures import Figure
from games.bots import BOTS
from games.bots.selfplay import PlayedGame, play_game
from games.rules import records
from games.rules.protocol import Json
from games.rules.registry import ENGINES

GAMES = 1400
RUNS = 5
engine = ENGINES["fmsf"]


def measure() -> list[Figure]:
    played = _self_play()
    moves = sum(len(record["moves"]) for record in played)
    started = [(engine.start(record), record["moves"]) for record in played]

    def read_and_apply() -> None:
        for state, log in started:
            for move in log:
                state = engine.apply(state, engine.read_move(move))
            assert engine.result(state)

    def rates(work: Callable[[], object]) -> list[float]:
        return [moves / _seconds(work) for _ in range(RUNS)]

    return [
        Figure("Engine: read, check and apply", "moves/s", rates(read_and_apply), at_least=100_000),
        Figure("Self-play, with a view and a bot per move", "moves/s", rates(_self_play)),
    ]


def play_easy_bots(setup: Json, rng: Random) -> PlayedGame:
    """Play a game between easy bots, which have no use for a memory."""
    return play_game(engine, setup, [BOTS["fmsf"]["easy"]] * setup["seats"], rng, remember=False)


def _self_play() -> list[Json]:
    rng, played = Random(0), []
    for number in range(GAMES):
        seats = engine.seat_counts[number % len(engine.seat_counts)]
        setup = engine.shuffle(seats=seats, first=0, sudden_death=False, rng=rng)
        played.append(records.write(engine.name, setup, play_easy_bots(setup, rng).moves))
    return played


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
