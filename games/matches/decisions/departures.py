"""Arrive at a table, leave it, resign or abort, and take a seat back from a bot."""

from collections.abc import Mapping

from fmsf_site.core.errors import Refusal
from games.bots import DEFAULT_LEVEL
from games.matches import clocks
from games.matches.decisions import windows
from games.matches.decisions.change import Change
from games.matches.decisions.endings import check_is_playing, finish
from games.matches.positions import Position
from games.matches.seating import Seating
from games.models import ABORTED, Departure, Match


def arrive(change: Change, user_id: int) -> None:
    position = change.after
    position.edit_seat(position.own_seat(user_id), arrived=True)
    if not position.absent_people():
        position.begin_turn(change.now)


def leave(change: Change, user_id: int) -> None:
    position = change.after
    if kept := position.seat_kept_for(user_id):
        hand_to_bot(position, kept.number, Departure.RESIGNATION)
        return
    number = position.own_seat(user_id)
    if position.match.status == Match.Status.OPEN:
        position.seats = Seating(seat for n, seat in position.seats.items() if n != number)
        if not position.people():
            position.match.status = Match.Status.CLOSED
    elif position.may_abort(number):
        abort_because(change, {number: Departure.RESIGNATION})
    else:
        check_is_playing(position)
        depart(change, number, Departure.RESIGNATION)


def abort(change: Change, user_id: int) -> None:
    position = change.after
    number = position.own_seat(user_id)
    check_is_playing(position)
    if position.match.is_arranged:
        raise Refusal("arranged", "This match has to be played, or given up.")
    if not position.may_abort(number):
        raise Refusal("under-way", "You have made your first move. You can still give up.")
    abort_because(change, {number: Departure.RESIGNATION})


def come_back(change: Change, user_id: int) -> None:
    position = change.after
    check_is_playing(position)
    seat = position.seat_kept_for(user_id)
    if seat is None:
        raise Refusal("no-way-back", "No seat is being kept for you here. You can watch.")
    # Restart a wait that may be past the idle limit already: the one that cost them their
    # seat, or that of a person who has had the longer limit for being alone.
    if seat in position.awaited() or len(position.people()) == 1:
        clocks.charge(position, clocks.running_seats(position), change.now)
        position.begin_turn(change.now)
    position.edit_seat(seat.number, bot="", departure="")


def abort_because(change: Change, causes: Mapping[int, Departure]) -> None:
    """Call the match off, and record the seats that caused that."""
    for number, departure in causes.items():
        change.after.edit_seat(number, departure=departure.value)
    finish(change, winners=[], ending=ABORTED)


def depart(change: Change, number: int, departure: Departure) -> None:
    """Remove a player from the match. A duel is lost. At a larger table a bot plays on."""
    position, now = change.after, change.now
    if position.match.seat_count == 2:
        finish(change, winners=[1 - number], ending=departure.value)
        return
    running = set(clocks.running_seats(position))
    if _would_lose_excused_time(position, number):
        clocks.charge(position, running, now)
        position.begin_turn(now)
    else:
        clocks.charge(position, {number} & running, now)
    if position.absent_people() == [position.seats[number]]:  # The others' time starts only now.
        position.begin_turn(now)
    hand_to_bot(position, number, departure)
    if not position.people():
        finish(change, winners=_leaders_besides(position, number), ending=departure.value)


def hand_to_bot(position: Position, number: int, departure: Departure) -> None:
    position.edit_seat(number, bot=DEFAULT_LEVEL, departure=departure.value)
    windows.disarm(position, number)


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
