"""Check that a record is possible. Whatever an organizer could arrange by hand is allowed."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import contextmanager

from games.rules.protocol import Malformed
from tournaments.systems import cuts, swiss
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Cut, Impossible, Record, System
from tournaments.systems.results import Ending, Id, Table, Where
from tournaments.systems.text import format_count
from tournaments.systems.tiebreaks import TIEBREAKS

MAX_ENTRANTS = 4096
MAX_ALL_PLAY_ALL = 200
MAX_SWISS_ROUNDS = 100
MAX_TABLE_SIZE = 6


def check(record: Record[Id], *, since: Record[Id] | None = None) -> Record[Id]:
    """Return the record, or raise Impossible with the round and table at fault.

    `since` is a record that has passed. What the two have in common is not checked again.
    """
    if since and _set_up(since) != _set_up(record):
        since = None
    _check_settings(record)
    if not since or since.gone != record.gone:
        _check_entrants(record)
    _check_tables(record, since)
    if record.system.is_bracket:
        _check_bracket(record)
    # A cut that has not begun holds nothing that results could contradict, and is slow to seed.
    if record.cut and not (since and since.cut is record.cut and not record.cut.bracket.entrants):
        with error_prefix("The cut"):
            _check_cut(record, record.cut)
    return record


def _set_up(record: Record[Id]) -> tuple[object, ...]:
    """Return all that a table is checked against, apart from other tables."""
    return record.system, record.entrants, record.pools, record.table_size, record.planned_rounds


@contextmanager
def error_prefix(place: object) -> Iterator[None]:
    """Put the place in front of the message of any Malformed that is raised inside."""
    try:
        yield
    except Malformed as problem:
        raise Impossible(f"{place}: {problem}") from None


def _check_settings(record: Record[Id]) -> None:
    system, points = record.system, record.points
    if system is System.SWISS and not 1 <= (record.planned_rounds or 0) <= MAX_SWISS_ROUNDS:
        raise Impossible(f'A Swiss needs "planned_rounds", from 1 to {MAX_SWISS_ROUNDS}.')
    if not 2 <= record.table_size <= MAX_TABLE_SIZE:
        raise Impossible(f"A table seats from 2 to {MAX_TABLE_SIZE}.")
    if record.table_size > 2 and system is not System.SWISS:
        raise Impossible("Only a Swiss can have tables of more than two.")
    if record.best_of not in (1, 3, 5):
        raise Impossible("A match is a best of 1, 3 or 5.")
    if (record.best_of > 1 or record.swaps) and not system.is_bracket:
        raise Impossible("Only a bracket can have a best of 3 or 5, or swaps.")
    if record.third_place and system is not System.SINGLE:
        raise Impossible("Only single elimination has a match for third place.")
    if record.pools and system is not System.POOL:
        raise Impossible('Only the system "pool" has pools.')
    if record.cut and system.is_bracket:
        raise Impossible("A cut follows a Swiss, a round robin or pools, and not a bracket.")
    if not (points.loss <= points.draw <= points.win and points.win > max(points.loss, 0)):
        raise Impossible("A win has to earn points, more than a loss, with a draw between them.")
    if not set(record.tiebreaks or ()) <= set(TIEBREAKS):
        raise Impossible(f"A tie-break has to be one of these: {', '.join(TIEBREAKS)}.")


def _check_entrants(record: Record[Id]) -> None:
    if len(record.entrants) > MAX_ENTRANTS:
        raise Impossible(f"A tournament has at most {MAX_ENTRANTS:,} entrants.")
    _check_unique(record, record.entrants, "is entered twice")
    _check_known(record, record.gone, set(record.entrants), "has left, but is not an entrant")
    pooled = [entrant for pool in record.groups for entrant in pool]
    _check_unique(record, pooled, "is in the pools twice")
    _check_known(record, pooled, set(record.entrants), "is in a pool, but is not an entrant")
    _check_known(record, record.entrants, set(pooled), "is in no pool")
    all_play_all = record.system in (System.ROUND_ROBIN, System.POOL)
    if all_play_all and max(map(len, record.groups)) > MAX_ALL_PLAY_ALL:
        raise Impossible(f"A round robin or a pool has at most {MAX_ALL_PLAY_ALL} entrants.")


def _check_tables(record: Record[Id], since: Record[Id] | None) -> None:
    groups = {entrant: n for n, group in enumerate(record.groups) for entrant in group}
    meets_once = record.system in (System.ROUND_ROBIN, System.POOL)
    has_true_rounds = record.system in (System.ROUND_ROBIN, System.SWISS)
    met: dict[frozenset[Id], object] = {}
    # Where two may meet only once, a new table has to be compared with all the old ones.
    passed = since if since and not meets_once else Record[Id](record.system)

    def check_seats(seats: tuple[Id, ...], place: object) -> None:
        _check_known(record, seats, groups, "is not an entrant")
        _check_unique(record, seats, "has two seats")
        most = 2 if record.table_size == 2 else MAX_TABLE_SIZE
        if not 1 <= len(seats) <= most:
            raise Impossible(f"It has {len(seats)} seats, and a table here has 1 to {most}.")
        if len({groups[seat] for seat in seats}) > 1:
            raise Impossible(f"{record.listed(seats)} are in different pools.")
        if meets_once and len(seats) > 1 and met.setdefault(frozenset(seats), place) != place:
            before = str(met[frozenset(seats)]).lower()
            raise Impossible(f"{record.listed(seats)} have met already ({before}).")

    for number, tables in enumerate(record.rounds, start=1):
        old = passed.rounds[number - 1] if number <= len(passed.rounds) else ()
        if tables is old:
            continue
        old = old if tables[: len(old)] == old else ()
        seated = {seat: n for n, table in enumerate(old, start=1) for seat in table.seats}
        for n, table in enumerate(tables[len(old) :], start=len(old) + 1):
            with error_prefix(where := Where(number, n)):
                check_seats(table.seats, where)
                _check_result(record, table)
                _check_planned(record, number)
                for seat in table.seats if has_true_rounds else ():
                    if (first := seated.setdefault(seat, n)) != n:
                        name = record.name(seat)
                        raise Impossible(f"{name} is also at table {first} of this round.")

    gone, were_playing = record.gone, set(passed.playing)
    for number, seats in enumerate(record.playing, start=1):
        if seats in were_playing and gone.isdisjoint(seats):
            continue
        with error_prefix(place := f"Table {number} in play"):
            check_seats(seats, place)
            _check_known(record, seats, set(seats) - gone, "has left")
            if len(seats) == 1:
                raise Impossible("A bye is a result, and is not played.")
    if record.playing:
        _check_unique(
            record, [seat for seats in record.playing for seat in seats], "is at two tables"
        )
        if record.system is System.SWISS:
            _check_planned(record, swiss.current_round(record)[0])


def _check_planned(record: Record[Id], number: int) -> None:
    if record.system is System.SWISS and number > (planned := record.planned_rounds or 0):
        raise Impossible(
            f"The tournament is planned to end after {format_count(planned, 'round')}."
        )


def _check_result(record: Record[Id], table: Table[Id]) -> None:
    seats, winners, ending = table.seats, table.winners, table.ending
    _check_known(record, winners, set(seats), "is a winner, but has no seat at this table")
    _check_known(record, table.came or (), set(seats), "came, but has no seat at this table")
    _check_unique(record, winners, "is a winner twice")
    if table.scores and len(table.scores) != len(seats):
        scores = format_count(len(table.scores), "score")
        raise Impossible(f"It has {scores} for {format_count(len(seats), 'seat')}.")
    if any(score < 0 for score in table.scores):
        raise Impossible("A score cannot be below 0.")
    if ending is Ending.BYE and len(seats) > 1:
        raise Impossible("A bye has one seat.")
    if ending is Ending.PLAYED and len(seats) == 1:
        raise Impossible("A table of one is a bye or a forfeit, and is not played.")
    if ending is Ending.PLAYED and not winners:
        raise Impossible("It was played, so it needs a winner, or several for a draw.")
    if ending is Ending.DOUBLE_FORFEIT and winners:
        raise Impossible("A double forfeit has no winner.")
    if ending is Ending.FORFEIT and len(winners) == len(seats):
        raise Impossible("In a forfeit, somebody has to lose.")
    if ending is Ending.FORFEIT and len(seats) > 1 and not winners:
        raise Impossible("A forfeit needs a winner. If nobody came, it is a double forfeit.")
    if record.system.is_bracket and len(winners) > 1:
        raise Impossible("A bracket has no draws: sudden death has to find one winner.")


def _check_bracket(record: Record[Id]) -> None:
    bracket = Bracket(record)
    for where in bracket.stray_results():
        pair = record.listed(record.rounds[where.round - 1][where.table - 1].seats)
        raise Impossible(f"{where}: The bracket has no match between {pair} at this point.")
    ready = bracket.ready()
    for seats in record.playing:
        if frozenset(seats) not in ready:
            raise Impossible(f"The bracket has no match between {record.listed(seats)} now.")


def _check_cut(record: Record[Id], cut: Cut[Id]) -> None:
    if not cut.bracket.system.is_bracket:
        raise Impossible("It has to lead to single or double elimination.")
    if cut.size is not None and cut.size < 2:
        raise Impossible("It has to take two or more.")
    named = [*cut.bracket.entrants, *cut.bracket.gone]
    _check_known(record, named, set(record.entrants), "is not an entrant")
    check(cuts.bracket_of(record, cut))


def _check_unique(record: Record[Id], entrants: Collection[Id], fault: str) -> None:
    if len(set(entrants)) < len(entrants):
        twice = next(entrant for entrant, times in Counter(entrants).items() if times > 1)
        raise Impossible(f"{record.name(twice)} {fault}.")


def _check_known(
    record: Record[Id], entrants: Iterable[Id], known: Container[Id], fault: str
) -> None:
    for entrant in entrants:
        if entrant not in known:
            raise Impossible(f"{record.name(entrant)} {fault}.")
