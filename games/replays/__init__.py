"""Replays of finished matches, move by move, with every hand shown."""
