"""Undo a correction, even if other things have happened since."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from tournaments.systems import changes, cuts
from tournaments.systems.brackets import Position
from tournaments.systems.corrections import strike_stray_results
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Impossible, Record, System, departed_entrants
from tournaments.systems.results import Id, Table, Where
from tournaments.systems.tournament import current_stage, is_over
from tournaments.systems.validation import check


def undo(
    now: Record[Id], *, before: Record[Id], after: Record[Id], where: Where, in_cut: bool = False
) -> Record[Id]:
    """Undo, in `now`, the correction at `where` that turned `before` into `after`.

    That result comes back, and so do those that it struck, where they still fit.
    """
    if now == after:
        return before
    returned = [one for one in now.active if one in departed_entrants(before)]
    returned = [one for one in returned if one not in departed_entrants(after)]
    if now.system.is_bracket:
        dropped = replace(now, dropped=(*now.dropped, *returned))
        return check(_merge_brackets(dropped, before, after, now, needed=where))
    if not in_cut:
        now = _restore_result(now, before.rounds[where.round - 1][where.table - 1], where)
    if now.cut and before.cut and after.cut and before.cut.bracket.entrants:
        seeds = before.cut.bracket.entrants
        own = replace(now.cut.bracket, dropped=(*now.cut.bracket.dropped, *returned))
        if own.entrants == after.cut.bracket.entrants:
            own = replace(own, entrants=seeds)
        elif not in_cut:  # It has been seeded anew since, and those seeds stay.
            before = after = now
        stage = cuts.bracket_of(now, replace(now.cut, bracket=own))
        was, became, present = map(current_stage, (before, after, now))
        merged = _merge_brackets(stage, was, became, present, needed=where if in_cut else None)
        own = replace(own, rounds=merged.rounds, playing=merged.playing)
        return check(replace(now, cut=replace(now.cut, bracket=own)))
    now = check(now)
    for entrant in returned:
        if not is_over(now):
            is_swiss = current_stage(now).system is System.SWISS
            now = changes.drop(now if is_swiss else changes.unpair(now, [entrant]), entrant)
    return now


def _restore_result(record: Record[Id], old: Table[Id], where: Where) -> Record[Id]:
    """Put a result back outside a bracket, in place of its correction or its replay."""
    players, rounds = set(old.seats), [list(tables) for tables in record.rounds]
    is_swiss = record.system is System.SWISS
    for place, table in record.tables():
        if set(table.seats) == players and (place.round == where.round or not is_swiss):
            rounds[place.round - 1][place.table - 1] = old
            return replace(record, rounds=tuple(map(tuple, rounds)))

    playing, own_round = record.playing, rounds[where.round - 1]
    taken = {seat for table in own_round for seat in table.seats}
    if not is_swiss or where.round == len(rounds):
        playing = tuple(seats for seats in playing if set(seats) != players)
        taken.update(*(playing if is_swiss else ()))
    if players.isdisjoint(taken):
        own_round.insert(where.table - 1, old)
    elif is_swiss:
        who = record.listed(seat for seat in old.seats if seat in taken)
        raise Impossible(f"It no longer fits: round {where.round} has another table for {who}.")
    else:
        rounds.append([old])
    return replace(record, rounds=tuple(map(tuple, rounds)), playing=playing)


def _merge_brackets(
    stage: Record[Id],
    before: Record[Id],
    after: Record[Id],
    now: Record[Id],
    *,
    needed: Where | None,
) -> Record[Id]:
    """Return `stage` with the games that the correction changed restored, and the rest as now."""
    was, became, present = _games_by_match(before), _games_by_match(after), _games_by_match(now)
    games = [
        (position, game)
        for position in Bracket(replace(stage, rounds=())).fixtures
        for game in _merge_games(
            was.get(position, []), became.get(position, []), present.get(position, [])
        )
    ]
    positions = {Where(number, 1): position for number, (position, _) in enumerate(games, start=1)}
    fitting, _ = strike_stray_results(
        replace(stage, rounds=tuple((g,) for _, g in games)), positions
    )
    merged = replace(fitting, rounds=_pack_into_rounds([game for _, game in fitting.tables()]))
    if needed:
        old = before.rounds[needed.round - 1][needed.table - 1]
        if old not in _games_by_match(merged).get(Bracket(before).positions[needed], []):
            raise Impossible(f"It no longer fits: {stage.listed(old.seats)} do not meet there now.")
    return merged


def _games_by_match(stage: Record[Id]) -> dict[Position, list[Table[Id]]]:
    return {position: [*match.games.values()] for position, match in Bracket(stage).matches.items()}


def _merge_games(
    was: list[Table[Id]], became: list[Table[Id]], present: list[Table[Id]]
) -> Iterator[Table[Id]]:
    """Merge one match's games. If two pairs played it, the bracket keeps the one that fits."""
    if was == became:
        yield from present
    elif was and present and set(was[0].seats) != set(present[0].seats):
        yield from was + present
    else:
        for old, corrected, latest in zip_longest(was, became, present):
            if game := latest if old == corrected else old:
                yield game


def _pack_into_rounds(games: Sequence[Table[Id]]) -> tuple[tuple[Table[Id], ...], ...]:
    """Split the games into rounds, in order, with nobody twice in a round."""
    rounds: list[list[Table[Id]]] = []
    seated: set[Id] = set()
    for game in games:
        if not rounds or not seated.isdisjoint(game.seats):
            rounds.append([])
            seated.clear()
        rounds[-1].append(game)
        seated.update(game.seats)
    return tuple(map(tuple, rounds))
