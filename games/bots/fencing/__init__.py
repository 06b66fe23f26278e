"""Bots for the fencing game. They judge a card by its data, so they can play any deck."""

from games.bots.fencing.foreseeing import hard
from games.bots.fencing.simple import easy, random
from games.bots.fencing.thoughtful import medium

__all__ = ["easy", "hard", "medium", "random"]
