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
        "random": fmsf_easy.choose_random_move,
        "easy": fmsf_easy.choose_move,
        "medium": fmsf_medium.choose_move,
        "hard": fmsf_hard.choose_move,
    },
    "fencing": {
        "random": easy.choose_random_move,
        "easy": easy.choose_move,
        "medium": medium.choose_move,
        "hard": hard.choose_move,
    },
}
"""By game, then by level."""

DEFAULT_LEVEL = "easy"

SLOW_LEVELS = {"hard"}
"""The levels that think for long enough to hold up other tables if they shared a process."""

LEVEL_DESCRIPTIONS = {
    "random": "Plays any card at all.",
    "easy": "Knows the rules, and little more.",
    "medium": "Weighs up each move.",
    "hard": "Reads your play and thinks ahead.",
}
"""For players, by level."""


def view_for_bot(engine: AnyEngine, state: object, seat: int) -> Json:
    """All that the seat has been shown: its view, and what a player could remember."""
    return engine.view_for(state, seat) | engine.memory_for(state, seat)
