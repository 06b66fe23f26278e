"""A bracket as its page shows it."""

import hashlib
from typing import NamedTuple

from django.db.models import Count, Max

from tournaments.models import Entrant, Table, Tournament
from tournaments.queries import bracket_of, tables_of
from tournaments.systems import single

_ENDINGS = {"resignation": "By resignation", "organizer": "By the organizer's ruling"}


class Line(NamedTuple):
    entrant: Entrant | None
    is_bye: bool
    won: bool
    score: int | None


class Box(NamedTuple):
    lines: list[Line]
    table: Table | None

    @property
    def note(self) -> str:
        """What the scores alone do not tell."""
        if self.table is None:
            return ""
        if not self.table.ending:
            return "Watch"
        if self.table.ending == Table.Ending.FORFEIT:
            return "By forfeit"
        if len(self.table.match.winners) > 1:
            return "By sudden death"
        return _ENDINGS.get(self.table.match.ending, "")


class Round(NamedTuple):
    name: str
    boxes: list[Box]


def drawn_bracket(tournament: Tournament, entrants: list[Entrant]) -> list[Round]:
    with_matches = tables_of(tournament).select_related("match").defer("match__setup")
    tables = {(table.round, table.number): table for table in with_matches}
    rounds = bracket_of(entrants, tables.values())
    return [
        Round(
            single.round_name(number, len(rounds)),
            [_box(slot, tables.get((slot.round, slot.number))) for slot in slots],
        )
        for number, slots in enumerate(rounds, start=1)
    ]


def _box(slot: single.Slot[Entrant], table: Table | None) -> Box:
    scores = {side.entrant: side.score for side in table.sides.all()} if table else {}
    lines = [
        Line(side, False, side == slot.winner, scores.get(side))
        if isinstance(side, Entrant)
        else Line(None, side is single.Gap.NOBODY, False, None)
        for side in slot.sides
    ]
    return Box(lines, table)


def fingerprint(tournament: Tournament) -> str:
    """Changes whenever the page would, so that a phone which asks again is rarely sent it."""
    entrants = tournament.entrants.aggregate(Count("pk"), Max("pk"))
    tables = tournament.tables.aggregate(Count("pk"), Count("finished_at"))
    facts = (tournament.status, tournament.starts_at, tournament.description, entrants, tables)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
