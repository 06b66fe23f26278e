"""Bots for Five Minute Sword Fight."""

from games.bots.fmsf.counting import medium
from games.bots.fmsf.simple import easy, random
from games.bots.fmsf.thoughtful import hard

__all__ = ["easy", "hard", "medium", "random"]
