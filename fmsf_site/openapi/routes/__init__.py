"""Every API route, by its method and its path under /api/v1/. A test fails if one is missing."""

from fmsf_site.openapi.routes import (
    accounts,
    boards,
    collecting,
    control,
    decks,
    players,
    tables,
    tournaments,
    trading,
)

CHAPTERS = {
    "Tables and matches": tables.ROUTES,
    "Fencing cards and decks": decks.ROUTES,
    "Codes and the binder": collecting.ROUTES,
    "Trades": trading.ROUTES,
    "Tournaments": tournaments.ROUTES,
    "Running a tournament": control.ROUTES,
    "Leaderboards": boards.ROUTES,
    "Players": players.ROUTES,
    "Your account": accounts.ROUTES,
}
