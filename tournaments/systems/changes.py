"""Changes to a running tournament. Each returns a new record, or raises Impossible."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from tournaments.systems import swiss
from tournaments.systems.brackets import Swap, Vacancy
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Impossible, Record, System
from tournaments.systems.results import Ending, Id, Table
from tournaments.systems.tournament import current_stage, cut_reached, is_over
from tournaments.systems.validation import check


def start(record: Record[Id], tables: Iterable[tuple[Id, ...]]) -> Record[Id]:
    """Seat tables that come from `pair`, or were chosen by hand. A bye is a result at once."""
    stage, tables = current_stage(record), list(tables)
    if not tables:
        return record
    stage = _prepare_to_seat(stage, [seat for seats in tables for seat in seats])
    for seats in tables:
        if len(seats) == 1:
            stage = _with_results(stage, [Table(seats, ending=Ending.BYE)])
        else:
            stage = replace(stage, playing=(*stage.playing, seats))
    return _with_stage(record, stage)


def report(record: Record[Id], table: Table[Id]) -> Record[Id]:
    """Add a result, whether or not its table was started. A no-show is a forfeit."""
    return report_all(record, [table])


def report_all(record: Record[Id], tables: Sequence[Table[Id]]) -> Record[Id]:
    """Add the results of tables that were played side by side, in this order."""
    if not tables:
        return record
    stage = current_stage(record)
    unmatched = {frozenset(table.seats) for table in tables}
    players = {seat for table in tables for seat in table.seats}
    if len(players) < sum(len(set(table.seats)) for table in tables):
        raise Impossible("Nobody can have played at two tables at once.")
    playing = []
    for seats in stage.playing:
        if seats[0] in players and frozenset(seats) in unmatched:
            unmatched.remove(frozenset(seats))
        else:
            playing.append(seats)
    stage = _prepare_to_seat(stage, [seat for seats in unmatched for seat in seats])
    return _with_stage(record, _with_results(replace(stage, playing=tuple(playing)), tables))


def unpair(record: Record[Id], entrants: Iterable[Id] | None = None) -> Record[Id]:
    """Cancel these entrants' tables, or all, so that they are paired again. Results are kept.

    The bye of a Swiss round that is still in play is taken back too.
    """
    stage = current_stage(record)
    if not stage.playing:
        return record
    freed = set(stage.entrants if entrants is None else entrants)
    if stage.system is System.SWISS:
        *earlier, last = _prepare_to_seat(stage, ()).rounds
        kept = (t for t in last if t.ending is not Ending.BYE or freed.isdisjoint(t.seats))
        stage = replace(stage, rounds=(*earlier, tuple(kept)), closed=False)
    playing = tuple(seats for seats in stage.playing if freed.isdisjoint(seats))
    return _with_stage(record, replace(stage, playing=playing))


def swap(record: Record[Id], one: Id, other: Id) -> Record[Id]:
    """Swap two entrants in a round of a bracket that neither has played."""
    stage = current_stage(record)
    if not stage.system.is_bracket:
        raise Impossible("Outside a bracket, free the tables and seat them by hand.")
    lines = {
        (match.part, match.round, side): (
            2 * match.number - 1 + line,
            match.winner is Vacancy.UNDECIDED,
        )
        for match in Bracket(stage).matches.values()
        for line, side in enumerate(match.sides)
        if side in (one, other) and not match.games
    }
    for part, number, side in reversed(lines):
        if side == one != other and (theirs := lines.get((part, number, other))):
            own = lines[part, number, one]
            if own[1] or theirs[1]:
                swapped = replace(
                    stage, swaps=(*stage.swaps, Swap(part, number, (own[0], theirs[0])))
                )
                return _with_stage(record, cancel_stale_tables(swapped))
    raise Impossible(f"{record.listed([one, other])} are not waiting in the same round.")


def drop(
    record: Record[Id], entrant: Id, *, arrivals: Mapping[Id, bool] | None = None
) -> Record[Id]:
    """Drop an entrant, who is not paired again and forfeits any table that they are at.

    `arrivals` says who has come to their table and who has not, where that is known.
    """
    if is_over(record):
        raise Impossible("The tournament is over.")
    return check(_leave(record, entrant, arrivals or {}, is_disqualified=False), since=record)


def drop_until_over(record: Record[Id], entrants: Iterable[Id]) -> tuple[Record[Id], list[Id]]:
    """Drop each in turn, unless the tournament is over by then. Also return who was dropped."""
    after, dropped = record, []
    for entrant in entrants:
        if not is_over(after):
            after = _leave(after, entrant, {}, is_disqualified=False)
            dropped.append(entrant)
    return check(after, since=record), dropped


def disqualify(
    record: Record[Id], entrant: Id, *, arrivals: Mapping[Id, bool] | None = None
) -> Record[Id]:
    """Drop an entrant and rank them last. This is allowed even after the end."""
    return check(_leave(record, entrant, arrivals or {}, is_disqualified=True), since=record)


def enter_late(
    record: Record[Id], entrant: Id, *, with_byes: bool = False, plays_this_round: bool = False
) -> Record[Id]:
    """Add an entrant as the last seed. In a Swiss, each missed round is a loss or a bye."""
    has_begun = any(record.rounds) or bool(record.playing)
    if has_begun and (cut_reached(record) or is_over(record)):
        raise Impossible("It is too late to enter: that stage is over.")
    entered = replace(record, entrants=(*record.entrants, entrant))
    if record.system is System.SWISS:
        number, _ = swiss.current_round(record)
        if record.playing:
            entered = replace(entered, rounds=_prepare_to_seat(record, ()).rounds, closed=False)
        missed = Table((entrant,), ending=Ending.BYE if with_byes else Ending.FORFEIT)
        rounds = (
            tables if n == number and (plays_this_round or not has_begun) else (*tables, missed)
            for n, tables in enumerate(entered.rounds, start=1)
        )
        entered = replace(entered, rounds=tuple(rounds))
    elif record.pools:
        smallest = min(record.pools, key=lambda pool: len(set(pool) - record.gone))
        pools = ((*pool, entrant) if pool is smallest else pool for pool in record.pools)
        entered = replace(entered, pools=tuple(pools))
    elif record.system.is_bracket and has_begun and entrant not in record.entrants:
        before, after = Bracket(record), Bracket(entered)
        is_same = before.fixtures == after.fixtures and before.positions == after.positions
        if not is_same or cancel_stale_tables(entered) != entered:
            raise Impossible("It is too late to enter: the bracket has no bye left to give up.")
    return check(entered)


def cancel_stale_tables(stage: Record[Id]) -> Record[Id]:
    """Cancel the tables in play whose match is no longer in the bracket."""
    ready = Bracket(stage).ready()
    return replace(stage, playing=tuple(s for s in stage.playing if frozenset(s) in ready))


def _leave(
    record: Record[Id], entrant: Id, arrivals: Mapping[Id, bool], *, is_disqualified: bool
) -> Record[Id]:
    reached = cut_reached(record)
    stage = reached.bracket if reached else record
    for seats in [seats for seats in stage.playing if entrant in seats]:
        if stage.system is System.SWISS:
            stage = _prepare_to_seat(stage, ())
        rest = tuple(seat for seat in seats if seat != entrant)
        playing = tuple(rest if other == seats else other for other in stage.playing)
        stage = replace(stage, playing=tuple(other for other in playing if len(other) > 1))
        if len(rest) == 1:
            forfeit = Table(seats, rest, ending=Ending.FORFEIT).seen(arrivals)
            stage = _with_results(stage, [forfeit])
    if is_disqualified:
        stage = replace(stage, disqualified=tuple(dict.fromkeys((*stage.disqualified, entrant))))
    else:
        stage = replace(stage, dropped=tuple(dict.fromkeys((*stage.dropped, entrant))))
    return replace(record, cut=replace(reached, bracket=stage)) if reached else stage


def _prepare_to_seat(stage: Record[Id], seats: Iterable[Id]) -> Record[Id]:
    """Check that these entrants are free to play, and open a new Swiss round if one is due."""
    taken = stage.busy | stage.gone
    if stage.system is System.SWISS:
        if swiss.current_round(stage)[0] > len(stage.rounds):
            stage = replace(stage, rounds=(*stage.rounds, ()), closed=False)
        taken |= stage.seated_last()
    for seat in taken.intersection(seats):
        raise Impossible(f"{stage.name(seat)} has left, or has a table already.")
    return stage


def _with_results(stage: Record[Id], tables: Sequence[Table[Id]]) -> Record[Id]:
    """Add to the last round. The first table with a player who is in it already begins another."""
    rounds, seated = stage.rounds or ((),), stage.seated_last()
    fitting = tuple(takewhile(lambda table: seated.isdisjoint(table.seats), tables))
    rounds = (*rounds[:-1], rounds[-1] + fitting)
    rest = tuple(tables[len(fitting) :])
    return replace(stage, rounds=(*rounds, rest) if rest else rounds)


def _with_stage(record: Record[Id], stage: Record[Id]) -> Record[Id]:
    """Put the changed stage into the record. The first change after a cut fixes its seeds."""
    if not (cut := cut_reached(record)):
        return check(stage, since=record)
    own = cut.bracket
    bracket = replace(stage, dropped=own.dropped, disqualified=own.disqualified, names=own.names)
    return check(replace(record, cut=replace(cut, bracket=bracket)), since=record)
