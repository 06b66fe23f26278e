"""Compute ratings from results and store them as leaderboards. Start at `rating_updates`."""
