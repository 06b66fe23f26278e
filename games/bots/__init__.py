"""Bots. Each chooses from one seat's view, so it cannot know more than a player would."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import fencing, fmsf
from games.rules.protocol import AnyEngine, Json

Bot = Callable[[Json, Random], Json]

BOTS: dict[str, Mapping[str, Bot]] = {"fmsf": fmsf.LEVELS, "fencing": fencing.LEVELS}
"""By game, then by level."""

DEFAULT_LEVEL = "easy"

SLOW_LEVELS = {"hard"}
"""The levels that think for long enough to hold up other tables if they shared a process."""

OFFERED_LEVELS = {
    "easy": "Knows the rules, and little more.",
    "medium": "Weighs up each move.",
    "hard": "Reads your play and thinks ahead.",
}
"""What the pages offer, with a description. `random` is for programs and benchmarks."""


def view_for_bot(engine: AnyEngine, state: object, seat: int) -> Json:
    """Return the seat's view, with the earlier moves that a player could remember."""
    return engine.view_for(state, seat) | engine.memory_for(state, seat)
