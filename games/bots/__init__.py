"""Bots. Each chooses from one seat's view, so it cannot know more than a player would."""

from collections.abc import Callable
from random import Random

from games.bots.fencing import easy, hard, medium
from games.bots.fmsf import easy as fmsf_easy
from games.bots.fmsf import hard as fmsf_hard
from games.bots.fmsf import medium as fmsf_medium
from games.rules.protocol import AnyEngine, Json

Bot = Callable[[Json, Random], Json]

BOTS: dict[str, dict[str, Bot]] = {
    "fmsf": {
        "random": fmsf_easy.random,
        "easy": fmsf_easy.easy,
        "medium": fmsf_medium.medium,
        "hard": fmsf_hard.hard,
    },
    "fencing": {
        "random": easy.random,
        "easy": easy.easy,
        "medium": medium.medium,
        "hard": hard.hard,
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
