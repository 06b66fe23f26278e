"""Tables that are played on the site: open their matches, and read their results."""

from collections.abc import Iterator, Sequence

from games.matches.queries import deciding_match, outcome_of
from games.matches.services.start import start_match
from games.models import Departure, Match, Seat
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.systems import results
from tournaments.systems.results import Ending


def open_match(tournament: Tournament, table: Table, players: Sequence[Entrant]) -> Match:
    return start_match(
        players=[Seat(user_id=e.user_id, deck=e.deck, kit=e.kit, arrived=False) for e in players],
        game=tournament.game,
        press_window=tournament.press_window,
        characters=tournament.character_pool,
        clock=tournament.clock,
        increment=tournament.increment,
        time_to_arrive=round(tournament.minutes_to_arrive * 60),
        needs_winner=not table.may_be_drawn,
        casual=False,
        occasion=f"{tournament.name}: {table.title}",
        occasion_path=tournament.get_absolute_url(),
    )


def new_online_results(tournament: Tournament) -> Iterator[tuple[results.Table[int], list[int]]]:
    """Yield each finished match's result that the record lacks, with the ids of its no-shows."""
    ended = tournament.tables.filter(ending="", match__status=Match.Status.OVER)
    for table in ended.select_related("match").order_by("match__ended_at"):
        assert table.match
        if (outcome := outcome_of(table.match)) is None:
            continue
        decider = deciding_match(table.match)
        players = {side.seat: side.entrant_id for side in table.sides.all()}
        seats = [seat for seat in table.match.seats.defer("kit") if seat.number in players]
        is_no_show = decider.ending == Departure.NO_SHOW
        absent = [
            seat.number
            for seat in seats
            if not seat.arrived and (is_no_show or seat.departure == Departure.NO_SHOW)
        ]
        table.sides.filter(seat__in=absent).update(absent=True)
        Table.objects.filter(pk=table.pk).update(finished_at=decider.ended_at)

        stayed = [seat.number for seat in seats if not seat.departure]
        winners = winners_who_stayed(outcome.winners, stayed, outcome.scores)
        # Walking away from a match is an ordinary loss. Never making a move is a forfeit.
        ended_early = decider.ending in (*Departure.values, "organizer")
        is_forfeit = is_no_show or (ended_early and not _loser_moved(table, winners))
        ending = Ending.FORFEIT if is_forfeit else Ending.PLAYED
        result = results.Table(
            seats=tuple(players.values()),
            winners=tuple(players[seat] for seat in winners),
            scores=() if is_forfeit else tuple(outcome.scores[seat] for seat in players),
            ending=ending if winners else Ending.DOUBLE_FORFEIT,
        )
        yield result, [players[seat] for seat in absent]


def winners_who_stayed(winners: list[int], stayed: list[int], scores: list[int]) -> list[int]:
    """Return the winning seats. If a bot won for somebody who left, the best of the rest win."""
    still_here = [seat for seat in winners if seat in stayed]
    if still_here or not winners:
        return still_here
    best = max((scores[seat] for seat in stayed), default=0)
    return [seat for seat in stayed if scores[seat] == best]


def _loser_moved(table: Table, winners: list[int]) -> bool:
    assert table.match
    records = table.match.moves.values_list("record", flat=True)
    return any(record.get("seat") not in (None, *winners) for record in records)
