"""A tournament's tables that are played on the site: opening a match, and reading its result."""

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
    may_draw = tournament.system in (Tournament.System.SWISS, Tournament.System.ROUND_ROBIN)
    return start_match(
        players=[Seat(user_id=e.user_id, deck=e.deck, kit=e.kit, arrived=False) for e in players],
        game=tournament.game,
        press_window=tournament.press_window,
        characters=tournament.character_pool,
        clock=tournament.clock,
        increment=tournament.increment,
        time_to_arrive=round(tournament.minutes_to_arrive * 60),
        needs_winner=table.in_cut or not may_draw,
        casual=False,
        occasion=f"{tournament.name}: {table.title}",
        occasion_path=tournament.get_absolute_url(),
    )


def new_online_results(tournament: Tournament) -> Iterator[tuple[results.Table[int], list[int]]]:
    """Each result that is not in the record yet, with those who never came to its table."""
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
        winners = [seat for seat in outcome.winners if seat in stayed]
        if outcome.winners and not winners:  # A bot has won for somebody who left.
            best = max((outcome.scores[seat] for seat in stayed), default=0)
            winners = [seat for seat in stayed if outcome.scores[seat] == best]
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


def _loser_moved(table: Table, winners: list[int]) -> bool:
    assert table.match
    records = table.match.moves.values_list("record", flat=True)
    return any(record.get("seat") not in (None, *winners) for record in records)
