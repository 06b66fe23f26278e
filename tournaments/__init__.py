"""Brackets and ratings (pure), then tournaments, leaderboards and their tasks (Django)."""
