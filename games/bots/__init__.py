"""Bots. Each chooses from one seat's view, so it cannot know more than a player would."""

from collections.abc import Callable
from random import Random

from games.bots import fmsf
from games.rules.protocol import Json

Bot = Callable[[Json, Random], Json]

BOTS: dict[str, dict[str, Bot]] = {"fmsf": {"easy": fmsf.easy}}
"""By game, then by level."""

DEFAULT_LEVEL = "easy"
