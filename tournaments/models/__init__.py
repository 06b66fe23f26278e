"""Tournaments, their entrants and tables, leaderboards and prizes. Django finds the models by these imports."""

from tournaments.models import (
    boards,
    claims,
    corrections,
    entrants,
    prizes,
    recurrences,
    seasons,
    tables,
    tournaments,
)
