"""Act when a player runs out of time: on their clock, by idling, or by never arriving."""

from games.matches import clocks
from games.matches.decisions.change import Change
from games.matches.decisions.departures import abort_because, depart, hand_to_bot
from games.matches.decisions.endings import finish
from games.models import Departure


def call_time(change: Change) -> bool:
    """Act on the passed deadlines, and return whether there were any."""
    position = change.after
    late = clocks.confirmed_deadlines(position, change.now)
    if not late or len(late) < len(position.absent_people()):
        return False
    if position.absent_people():
        remove_no_shows(change)
        return True
    while late:
        if unmoved := {it.seat: it.departure for it in late if position.may_abort(it.seat)}:
            abort_because(change, unmoved)
        else:
            depart(change, late[0].seat, late[0].departure)
        late = clocks.confirmed_deadlines(position, change.now)
    return True


def remove_no_shows(change: Change) -> None:
    """Give the absent players' seats to bots, or end the match if fewer than two people came."""
    position = change.after
    present = [seat.number for seat in position.people() if seat.arrived]
    if len(present) < 2:
        finish(change, winners=present, ending=Departure.NO_SHOW.value)
        return
    for seat in position.absent_people():
        hand_to_bot(position, seat.number, Departure.NO_SHOW)
    position.begin_turn(change.now)
