"""Tournaments, ratings and leaderboards. `systems` pairs and ranks, with no Django in it."""
