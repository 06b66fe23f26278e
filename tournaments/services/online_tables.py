"""Tables that are played on the site: open their matches, and read their results."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery, TextField
from django.db.models.functions import Cast

from games.matches.queries import Outcome, deciding_match, outcome_of
from games.matches.services.start import MatchRows, new_match
from games.models import Departure, Match, Move, Seat
from tournaments.models.tables import Side, Table
from tournaments.models.tournaments import Tournament
from tournaments.services.precompute import precompute
from tournaments.systems import results
from tournaments.systems.results import Ending


class NewTable(NamedTuple):
    seats: Sequence[int]
    """Entrants' ids."""
    title: str
    in_cut: bool


class OnlineResult(NamedTuple):
    result: results.Table[int]
    no_shows: list[int]


class _Decided(NamedTuple):
    """How a match ended, after any sudden deaths."""

    outcome: Outcome
    ending: str

    @property
    def ended_early(self) -> bool:
        return self.ending in (*Departure.values, "organizer")


def open_matches(tournament: Tournament, tables: Sequence[NewTable]) -> list[str]:
    """Start a match for each table, and return their ids."""
    if not tables:
        return []
    entrants = tournament.entrants.filter(pk__in=[one for table in tables for one in table.seats])
    rows = entrants.order_by().values_list("pk", "user", "deck", Cast("kit", TextField()))
    stages = {(table.title, table.in_cut) for table in tables}
    settings = {stage: _match_settings(tournament, *stage) for stage in stages}
    players = {row[0]: row[1:] for row in rows}
    wanted = [
        ([players[one] for one in seats], settings[title, in_cut])
        for seats, title, in_cut in tables
    ]
    deal = partial(_deal, wanted)
    matches = precompute(("matches", wanted), deal) if len(tables) > 1 else deal()
    matches.insert()
    return matches.ids


def _deal(wanted: list[tuple[list[Any], dict[str, Any]]]) -> MatchRows:
    def seat(user_id: int | None, deck: str, kit: str) -> Seat:
        return Seat(user_id=user_id, deck=deck, kit=json.loads(kit), arrived=False)

    return MatchRows(
        [new_match(players=[*starmap(seat, players)], **settings) for players, settings in wanted]
    )


def _match_settings(tournament: Tournament, title: str, in_cut: bool) -> dict[str, Any]:
    return {
        "game": tournament.game,
        "press_window": tournament.press_window,
        "characters": tournament.character_pool,
        "clock": tournament.clock,
        "increment": tournament.increment,
        "time_to_arrive": round(tournament.minutes_to_arrive * 60),
        "needs_winner": not Table(tournament=tournament, in_cut=in_cut).may_be_drawn,
        "casual": False,
        "occasion": f"{tournament.name}: {title}",
        "occasion_path": tournament.get_absolute_url(),
    }


def new_online_results(tournament: Tournament) -> list[OnlineResult]:
    """Return the finished matches' results that the record lacks, as they ended.

    It also stores when each table finished, and who never came to it.
    """
    if not (decided := _decided_matches(tournament)):
        return []
    sides: defaultdict[str, dict[int, tuple[int, int]]] = defaultdict(dict)
    rows = Side.objects.filter(table__match__in=decided)
    for match_id, seat, *ids in rows.values_list("table__match", "seat", "pk", "entrant"):
        sides[match_id][seat] = ids[0], ids[1]
    seats = defaultdict(list)
    columns = ["match_id", "number", "arrived", "departure"]
    for row in Seat.objects.filter(match__in=decided).values_list(*columns, named=True):
        if row.number in sides[row.match_id]:
            seats[row.match_id].append(row)
    movers = _seats_that_moved([pk for pk, match in decided.items() if match.ended_early])

    found, absent_sides = [], []
    for pk, match in decided.items():
        players = {seat: entrant for seat, (_, entrant) in sides[pk].items()}
        absent = [
            sides[pk][seat.number]
            for seat in seats[pk]
            if not seat.arrived and Departure.NO_SHOW in (match.ending, seat.departure)
        ]
        absent_sides += [side for side, _ in absent]
        stayed = [seat.number for seat in seats[pk] if not seat.departure]
        result = _result_of(match, players, stayed, movers[pk])
        found.append(OnlineResult(result, [entrant for _, entrant in absent]))
    Side.objects.filter(pk__in=absent_sides).update(absent=True)
    return found


def _decided_matches(tournament: Tournament) -> dict[str, _Decided]:
    """Return the decided matches of open tables by id, and store their tables' `finished_at`."""
    # A subquery, because with a join the database might scan every match ever played.
    its_match = Match.objects.filter(pk=OuterRef("match")).order_by()
    ended = tournament.tables.filter(Exists(its_match.filter(status=Match.Status.OVER)), ending="")
    if not (ids := list(ended.order_by().values_list("match", flat=True))):
        return {}
    rows = Match.objects.filter(pk__in=ids).order_by("ended_at")
    decided, untied = {}, []
    for pk, scores, winners, ending, sudden_death in rows.values_list(
        "pk", "scores", "winners", "ending", "sudden_death"
    ):
        if not sudden_death:
            decided[pk] = _Decided(Outcome(scores, winners), ending)
            untied.append(pk)
        elif outcome := outcome_of(match := Match.objects.get(pk=pk)):
            decider = deciding_match(match)
            decided[pk] = _Decided(outcome, decider.ending)
            Table.objects.filter(match=pk).update(finished_at=decider.ended_at)
    Table.objects.filter(match__in=untied).update(
        finished_at=Subquery(its_match.values("ended_at"))
    )
    return decided


def _seats_that_moved(match_ids: list[str]) -> defaultdict[str, set[int]]:
    moves = Move.objects.filter(match__in=match_ids).order_by()
    seats = defaultdict(set)
    for match_id, seat in moves.values_list("match", "record__seat").distinct():
        if seat is not None:
            seats[match_id].add(seat)
    return seats


def _result_of(
    match: _Decided, players: Mapping[int, int], stayed: list[int], movers: set[int]
) -> results.Table[int]:
    """Build a match's result. `players` maps its seats to entrants' ids."""
    scores = match.outcome.scores
    winners = winners_who_stayed(match.outcome.winners, stayed, scores)
    # Walking away from a match is an ordinary loss. Never making a move is a forfeit.
    is_forfeit = match.ending == Departure.NO_SHOW or (match.ended_early and movers <= {*winners})
    ending = Ending.FORFEIT if is_forfeit else Ending.PLAYED
    return results.Table(
        seats=tuple(players.values()),
        winners=tuple(players[seat] for seat in winners),
        scores=() if is_forfeit else tuple(scores[seat] for seat in players),
        ending=ending if winners else Ending.DOUBLE_FORFEIT,
    )


def winners_who_stayed(winners: list[int], stayed: list[int], scores: list[int]) -> list[int]:
    """Return the winning seats. If a bot won for somebody who left, the best of the rest win."""
    still_here = [seat for seat in winners if seat in stayed]
    if still_here or not winners:
        return still_here
    best = max((scores[seat] for seat in stayed), default=0)
    return [seat for seat in stayed if scores[seat] == best]
