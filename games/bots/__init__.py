"""Bots. Each chooses from one seat's view, so it cannot know more than a player would."""

from collections.abc import Callable
from random import Random

from games.bots import fencing, fmsf
from games.rules.protocol import AnyEngine, Json

Bot = Callable[[Json, Random], Json]

BOTS: dict[str, dict[str, Bot]] = {
    "fmsf": {"random": fmsf.random, "easy": fmsf.easy, "medium": fmsf.medium, "hard": fmsf.hard},
    "fencing": {
        "random": fencing.random,
        "easy": fencing.easy,
        "medium": fencing.medium,
        "hard": fencing.hard,
    },
}
"""By game, then by level."""

DEFAULT_LEVEL = "easy"

THOUGHTFUL = {"hard"}
"""The levels that think for long enough to hold up other tables if they shared a process."""

DESCRIPTIONS = {
    "random": "Plays any card at all.",
    "easy": "Knows the rules, and little more.",
    "medium": "Weighs up each move.",
    "hard": "Reads your play and thinks ahead.",
}
"""For players, by level."""


def view_for_bot(engine: AnyEngine, state: object, seat: int) -> Json:
    """All that the seat has been shown: its view, and what a player could remember."""
    return engine.view_for(state, seat) | engine.memory_for(state, seat)
