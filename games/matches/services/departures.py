"""Leave a table, resign or abort, and take a seat back from a bot."""

from collections.abc import Mapping

from django.utils import timezone

from fmsf_site.core.errors import Refusal
from games.bots import DEFAULT_LEVEL
from games.matches import clocks
from games.matches.positions import Position
from games.matches.services.endings import finish
from games.matches.services.transaction import locked, notify_previous_table, save
from games.models import ABORTED, Departure, Match, Seat


def leave(*, match_id: str, user_id: int) -> None:
    """Leave an open table, or resign a match in play.

    Resigning before one's own first move calls the match off.
    """
    with locked(match_id) as position:
        if kept := position.seat_kept_for(user_id):
            hand_to_bot(kept, Departure.RESIGNATION)
            save(position)
            return
        number = position.own_seat(user_id)
        if position.match.status == Match.Status.OPEN:
            position.seats.pop(number).delete()
            if not position.people():
                position.match.status = Match.Status.CLOSED
            save(position)
            notify_previous_table(position)
        elif position.may_abort(number):
            abort_because(position, {number: Departure.RESIGNATION})
        else:
            _check_is_playing(position)
            depart(position, number, Departure.RESIGNATION)


def leave_queue(*, match_id: str, user_id: int) -> None:
    """Take a player out of quick pairing because their page has closed.

    The table closes with the seat still taken, so that `quick_pairing.resume` can reopen it after a
    reload. A match in play is left alone.
    """
    with locked(match_id) as position:
        position.own_seat(user_id)
        if position.match.quick and position.match.status == Match.Status.OPEN:
            position.match.status = Match.Status.CLOSED
            save(position)


def abort(*, match_id: str, user_id: int) -> None:
    """Call a match off before one's own first move. It counts for nothing."""
    with locked(match_id) as position:
        number = position.own_seat(user_id)
        _check_is_playing(position)
        if position.match.is_arranged:
            raise Refusal("arranged", "This match has to be played, or given up.")
        if not position.may_abort(number):
            raise Refusal("under-way", "You have made your first move. You can still give up.")
        abort_because(position, {number: Departure.RESIGNATION})


def come_back(*, match_id: str, user_id: int) -> None:
    """Take back the seat that a bot has played since the user went idle. Asking twice is safe."""
    with locked(match_id) as position:
        _check_is_playing(position)
        if position.seat_of(user_id) is not None:
            return
        seat = position.seat_kept_for(user_id)
        if seat is None:
            raise Refusal("no-way-back", "No seat is being kept for you here. You can watch.")
        # Restart a wait that may be past the idle limit already: the one that cost them their
        # seat, or that of a person who has had the longer limit for being alone.
        if seat in position.awaited() or len(position.people()) == 1:
            clocks.charge(position, clocks.running_seats(position), now := timezone.now())
            position.begin_turn(now)
        seat.bot = seat.departure = ""
        seat.save(update_fields=["bot", "departure"])
        save(position)


def abort_because(position: Position, causes: Mapping[int, Departure]) -> None:
    """Call a locked match off, and record the seats that caused that."""
    for number, departure in causes.items():
        position.seats[number].departure = departure
        position.seats[number].save(update_fields=["departure"])
    finish(position, winners=[], ending=ABORTED)


def depart(position: Position, number: int, departure: Departure) -> None:
    """Remove a player from a locked match. A duel is lost. At a larger table a bot plays on."""
    if position.match.seat_count == 2:
        finish(position, winners=[1 - number], ending=departure.value)
        return
    running, now = set(clocks.running_seats(position)), timezone.now()
    if _would_lose_excused_time(position, number):
        clocks.charge(position, running, now)
        position.begin_turn(now)
    else:
        clocks.charge(position, {number} & running, now)
    if position.absent_people() == [position.seats[number]]:  # The others' time starts only now.
        position.begin_turn(now)
    hand_to_bot(position.seats[number], departure)
    save(position)
    if not position.people():
        finish(position, winners=_leaders_besides(position, number), ending=departure.value)


def hand_to_bot(seat: Seat, departure: Departure) -> None:
    seat.bot, seat.departure = DEFAULT_LEVEL, departure
    seat.save(update_fields=["bot", "departure"])


def _would_lose_excused_time(position: Position, leaver: int) -> bool:
    """Return whether one person would remain, with time excused in the present wait.

    Alone with bots, their own traffic keeps their time running, so the whole wait would then be
    counted against them.
    """
    others = [seat for seat in position.people() if seat.number != leaver]
    return (
        len(others) == 1
        and others[0] in position.awaited_people()
        and bool(position.excused_time(others[0].number))
    )


def _leaders_besides(position: Position, last_to_leave: int) -> list[int]:
    """Return the winners when the last person leaves. Original bots rank above stand-ins."""
    scores = position.engine.view_for(position.state, None)["scores"]
    ranks = {
        number: (not seat.departure, scores[number])
        for number, seat in position.seats.items()
        if number != last_to_leave
    }
    return [number for number, rank in ranks.items() if rank == max(ranks.values())]


def _check_is_playing(position: Position) -> None:
    if position.match.status == Match.Status.OPEN:
        raise Refusal("not-begun", "This match has not begun.")
    if not position.is_playing:
        raise Refusal("over", "This match is already over.")
