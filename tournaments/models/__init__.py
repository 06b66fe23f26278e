"""Tournaments, entrants, tables, leaderboards and prizes. Django finds them by these imports."""

from tournaments.models import entrants, leaderboards, prizes, tables, tournaments
