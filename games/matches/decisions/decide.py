"""Decide what a command does to a match. Every move, timeout and ending goes through here."""

from datetime import datetime
from random import Random
from typing import assert_never

from games.matches.decisions import departures, endings, moves, ticks
from games.matches.decisions.change import Change
from games.matches.decisions.commands import (
    Abort,
    Arm,
    Arrive,
    ComeBack,
    Command,
    End,
    Leave,
    Play,
    Tick,
)
from games.matches.decisions.timers import schedule
from games.matches.positions import Position


def decide(position: Position, command: Command, now: datetime, rng: Random) -> Change | None:
    """Return the change that a command makes, or None if there is nothing to do.

    It reads no clock and no database, and leaves the position as it is. It raises Refused for a
    move, and Refusal for any other command that is not allowed.
    """
    change = Change.to(position, now, rng)
    match command:
        case Play():
            moves.submit(change, command)
        case Tick():
            return change if ticks.tick(change, command) else None
        case Arm():
            if not moves.arm(change, command):
                return None
        case Arrive(user_id):
            if position.absent_seat_of(user_id) is None:
                return None
            departures.arrive(change, user_id)
        case Leave(user_id):
            departures.leave(change, user_id)
        case Abort(user_id):
            departures.abort(change, user_id)
        case ComeBack(user_id):
            if position.is_playing and position.seat_of(user_id) is not None:
                return None
            departures.come_back(change, user_id)
        case End(winners, ending):
            endings.check_is_playing(position)
            endings.finish(change, winners=winners, ending=ending)
        case _:
            assert_never(command)
    schedule(change.after)
    return change
