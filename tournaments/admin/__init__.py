"""Django finds the admin classes by these imports."""

from tournaments.admin import prizes, seasons, tables, tournaments
