"""Tournaments, entrants, tables, leaderboards and prizes. Django finds them by these imports."""

from tournaments.models import (
    claims,
    corrections,
    entrants,
    leaderboards,
    prizes,
    recurrences,
    seasons,
    tables,
    tournaments,
)
