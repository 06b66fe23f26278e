"""Pairings, places and ratings, as pure functions of the results so far."""
