"""Act when a player runs out of time: on their clock, by idling, or by never arriving."""

from datetime import datetime

from django.utils import timezone

from games.matches import clocks
from games.matches.positions import Position
from games.matches.services.departures import abort_because, depart, hand_to_bot
from games.matches.services.endings import finish
from games.matches.services.transaction import save
from games.models import Departure


def call_time(position: Position, now: datetime) -> bool:
    """Act on a locked match's passed deadlines, and return whether there were any."""
    late = clocks.confirmed_deadlines(position, now)
    if not late or len(late) < len(position.absent_people()):
        return False
    if position.absent_people():
        remove_no_shows(position)
        return True
    while late:
        if unmoved := {it.seat: it.departure for it in late if position.may_abort(it.seat)}:
            abort_because(position, unmoved)
        else:
            depart(position, late[0].seat, late[0].departure)
        late = clocks.confirmed_deadlines(position, now)
    return True


def remove_no_shows(position: Position) -> None:
    """Give the absent players' seats to bots, or end the match if fewer than two people came."""
    present = [seat.number for seat in position.people() if seat.arrived]
    if len(present) < 2:
        finish(position, winners=present, ending=Departure.NO_SHOW.value)
        return
    for seat in position.absent_people():
        hand_to_bot(seat, Departure.NO_SHOW)
    position.begin_turn(timezone.now())
    save(position)
