"""Settings that do not go together, each with the field to mend.

`starting.first_record` refuses the rest. It would pass over these, or quietly cut them down.
"""

from collections.abc import Iterator

from django.conf import settings

from tournaments.models.tournaments import Tournament
from tournaments.systems.record import Points, System
from tournaments.systems.words import counted

Conflict = tuple[str, str]


def find_conflicts(tournament: Tournament) -> Iterator[Conflict]:
    yield from _at_the_table(tournament)
    if not tournament.has_begun:
        yield from _in_the_format(tournament)
        if tournament.cap:
            yield from _with_the_cap(tournament, tournament.cap)


def _at_the_table(tournament: Tournament) -> Iterator[Conflict]:
    if 0 < tournament.clock < settings.FMSF_MIN_CLOCK:
        yield "clock", f"A clock has at least {settings.FMSF_MIN_CLOCK} seconds."
    if tournament.increment and not tournament.clock:
        yield "increment", "Without a clock, a move can earn no time."
    if tournament.table_size not in tournament.engine.seat_counts:
        yield (
            "table_size",
            f"{tournament.engine.title} is not for {tournament.table_size} at a table.",
        )


def _in_the_format(tournament: Tournament) -> Iterator[Conflict]:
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


def _with_the_cap(tournament: Tournament, cap: int) -> Iterator[Conflict]:
    if tournament.cut and (tournament.cut_size or 0) > cap:
        yield "cut_size", f"At most {cap} can play, so {tournament.cut_size} cannot go through."
    most = cap - 1 + cap % 2
    in_pairs = tournament.system == System.SWISS and tournament.table_size == 2
    if in_pairs and (tournament.planned_rounds or 0) > most:
        yield "planned_rounds", f"{cap} players can play {counted(most, 'round')} with no rematch."
