"""Find settings that contradict each other.

These are the ones that `services.start.first_record` would ignore or quietly reduce. It refuses the
rest itself.
"""

from collections.abc import Iterator

from django.conf import settings

from tournaments.models.tournaments import Tournament
from tournaments.services.start import max_swiss_rounds
from tournaments.systems.record import Points, System
from tournaments.systems.text import format_count

Conflict = tuple[str, str]
"""The field to change, and the error message."""


def find_conflicts(tournament: Tournament) -> Iterator[Conflict]:
    yield from _table_conflicts(tournament)
    if not tournament.has_begun:
        yield from _format_conflicts(tournament)
        if tournament.cap:
            yield from _cap_conflicts(tournament, tournament.cap)


def _table_conflicts(tournament: Tournament) -> Iterator[Conflict]:
    if 0 < tournament.clock < settings.FMSF_MIN_CLOCK:
        yield "clock", f"A clock has at least {settings.FMSF_MIN_CLOCK} seconds."
    if tournament.increment and not tournament.clock:
        yield "increment", "Without a clock, a move can earn no time."
    if tournament.table_size not in (engine := tournament.engine).seat_counts:
        yield "table_size", f"{engine.title} is not for {tournament.table_size} at a table."


def _format_conflicts(tournament: Tournament) -> Iterator[Conflict]:
    system = System(tournament.system)
    bracket = system if system.is_bracket else tournament.cut
    if tournament.table_size > 2 and system is not System.SWISS:
        yield "table_size", "Only a Swiss can have tables of more than two."
    if tournament.cut and system.is_bracket:
        yield "cut", "This format is a bracket already, so it cannot lead to another."
    if tournament.best_of > 1 and not bracket:
        yield "best_of", "Only a bracket has a best of 3 or 5, and this format has none."
    if tournament.third_place and bracket != System.SINGLE:
        yield "third_place", "Only single elimination has a match for third place."
    if (points := Points(**tournament.points)).bye > points.win:
        yield "bye", "A bye cannot earn more than a win."


def _cap_conflicts(tournament: Tournament, cap: int) -> Iterator[Conflict]:
    if tournament.cut and (tournament.cut_size or 0) > cap:
        yield "cut_size", f"At most {cap} can play, so {tournament.cut_size} cannot go through."
    max_rounds = max_swiss_rounds(cap)
    in_pairs = tournament.system == System.SWISS and tournament.table_size == 2
    if in_pairs and (tournament.planned_rounds or 0) > max_rounds:
        rounds = format_count(max_rounds, "round")
        yield "planned_rounds", f"{cap} players can play {rounds} with no rematch."
