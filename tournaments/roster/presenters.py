"""The organizer's list of entrants. Only the page that is shown is loaded as models."""

from typing import NamedTuple

from fmsf_site.core.pagination import LazyList
from fmsf_site.core.text import contains_every_word
from tournaments.models.entrants import DELETED_PLAYER_NAME, Entrant
from tournaments.models.tournaments import Tournament


class RosterLine(NamedTuple):
    pk: int
    status: str
    rank: int | None
    words: str
    """The text that a search looks in."""


def is_seeded_by_hand(tournament: Tournament) -> bool:
    return not tournament.has_begun and tournament.seeding == Tournament.Seeding.ORGANIZER


def lines_of(tournament: Tournament) -> list[RosterLine]:
    """Return a line for each entrant, those who have a place first."""
    columns = ["pk", "status", "rank", "user__username", "name", "club", "email"]
    rows = tournament.entrants.values_list(*columns)
    lines = [
        RosterLine(
            pk, status, rank, f"{username or name or DELETED_PLAYER_NAME} {name} {club} {email}"
        )
        for pk, status, rank, username, name, club, email in rows
    ]
    entered = [line for line in lines if line.status == Entrant.Status.ENTERED]
    if is_seeded_by_hand(tournament):
        entered.sort(key=lambda line: (line.rank is None, line.rank))
    return entered + [line for line in lines if line.status != Entrant.Status.ENTERED]


def search_lines(
    tournament: Tournament, lines: list[RosterLine], search: str
) -> LazyList[tuple[int, Entrant]]:
    """Return the entrants who match a search, each with their number in the whole list."""
    found = [
        (number, line.pk)
        for number, line in enumerate(lines, start=1)
        if contains_every_word(line.words, search)
    ]

    def read(page: slice) -> list[tuple[int, Entrant]]:
        everybody = tournament.entrants.select_related("user").defer("kit")
        shown = everybody.in_bulk([pk for _, pk in found[page]])
        return [(number, shown[pk]) for number, pk in found[page] if pk in shown]

    return LazyList(count=lambda: len(found), read=read)
