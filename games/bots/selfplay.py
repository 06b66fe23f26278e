"""Whole games between bots, with no table and no database."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from binder.services.starter_cards import STARTERS, Starter
from games.bots import Bot, view_for_bot
from games.rules.protocol import AnyEngine, Json, Result


class PlayedGame(NamedTuple):
    result: Result
    moves: list[Json]
    last_state: Any


def play_game(
    engine: AnyEngine, setup: Json, bots: Sequence[Bot], rng: Random, *, remember: bool = True
) -> PlayedGame:
    """Play one game, with a bot for each seat. Without `remember` they get a browser's view."""
    state, moves = engine.start(setup), []
    while not (result := engine.result(state)):
        move = engine.chance_move(state, rng)
        if not move:
            seat = engine.awaited(state)[0]
            view = view_for_bot(engine, state, seat) if remember else engine.view_for(state, seat)
            move = engine.read_move(bots[seat](view, rng))
        state = engine.apply(state, move)
        moves.append(move.record())
    return PlayedGame(result, moves, state)


def play_series(
    engine: AnyEngine, bots: Sequence[Bot], *, games: int, seed: int, characters: bool = False
) -> Iterator[int | None]:
    """Yield each game's winner as an index into `bots`, or None. They take turns to go first."""
    seats = len(bots)
    for number in range(games):
        rng = Random(f"{seed} {number}")
        setup = engine.shuffle(seats=seats, first=0, sudden_death=False, rng=rng)
        if characters:
            setup["characters"] = starter_cast([STARTERS] * seats)
        # A game's rules may decide which seat goes first, so the bots sit down after the shuffle.
        (first,) = engine.awaited(engine.start(setup))
        places = [(seat - first + number) % seats for seat in range(seats)]
        winners = play_game(engine, setup, [bots[place] for place in places], rng).result.winners
        yield places[winners[0]] if len(winners) == 1 else None


def starter_cast(offers: Sequence[Sequence[Starter]]) -> Json:
    """Build the "characters" part of a set-up from the starters that each seat brings."""
    return {
        "cards": {starter.slug: starter._asdict() for offer in offers for starter in offer},
        "offers": [[starter.slug for starter in offer] for offer in offers],
    }
