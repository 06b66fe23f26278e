"""How long a tournament is likely to take. docs/tournament-systems.md states the method."""

from typing import NamedTuple

from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services.start import first_record
from tournaments.systems.planning import suggested_rounds
from tournaments.systems.record import Record, System
from tournaments.systems.text import format_count

DEFAULT_TURNOUT = 16
MINUTES_PER_GAME = {"fencing": 15}
DEFAULT_MINUTES_PER_GAME = 10
"""It allows for the slowest table of a round, and for finding seats."""
MINUTES_PER_EXTRA_SEAT = 2


class Estimate(NamedTuple):
    turnout: int
    rounds: int
    suggested: int | None
    """For a Swiss, the number of rounds that suits this turnout."""
    cut_size: int
    cut_rounds: int
    minutes_a_game: int
    minutes: int

    @property
    def length(self) -> str:
        hours, minutes = divmod(self.minutes, 60)
        parts = [hours and format_count(hours, "hour"), minutes and format_count(minutes, "minute")]
        return " ".join(part for part in parts if part)


def likely_turnout(tournament: Tournament) -> int:
    """Return the cap or the default turnout, or the number entered if that is higher."""
    entrants = Entrant.objects.filter(tournament=tournament.pk or 0)
    if tournament.cap:
        entrants = entrants.filter(status=Entrant.Status.ENTERED)
    return max(entrants.count(), tournament.cap or DEFAULT_TURNOUT)


def trial_record(tournament: Tournament, turnout: int) -> Record[int]:
    """Return the record that it would start with, or raise Malformed if it could not start."""
    return first_record(tournament, [Entrant(pk=number + 1) for number in range(turnout)])


def estimate(tournament: Tournament, turnout: int) -> Estimate:
    turnout = min(turnout, tournament.cap or turnout)
    record = trial_record(tournament, turnout)
    pool_size = tournament.pool_size if record.pools else None
    suitable = suggested_rounds(
        record.system, turnout, table_size=record.table_size, pool_size=pool_size
    )
    rounds = record.planned_rounds or suitable
    pace = MINUTES_PER_GAME.get(tournament.game, DEFAULT_MINUTES_PER_GAME)
    first_pace = pace + MINUTES_PER_EXTRA_SEAT * (record.table_size - 2)
    minutes = rounds * record.best_of * first_pace
    cut_size = cut_rounds = 0
    if record.cut:
        cut_size = record.cut.size or turnout
        cut_rounds = suggested_rounds(record.cut.bracket.system, cut_size)
        minutes += cut_rounds * record.cut.bracket.best_of * pace
    suggested = suitable if record.system is System.SWISS else None
    return Estimate(turnout, rounds, suggested, cut_size, cut_rounds, first_pace, minutes)
