"""The locked path: check a player's move, then play it or hold it for the Press window."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.matches import clocks
from games.matches.coach import check_follows_script
from games.matches.positions import Position
from games.matches.services import move_log
from games.matches.services.tables import mark_arrived
from games.matches.services.transaction import locked
from games.models import Match
from games.rules.protocol import Illegal, Json, Move

MOVED_ON = "The game moved on before your move arrived. Look again."

QUEUE_GRACE = timedelta(seconds=0.15)
"""Extra time before a window closes. On a busy database, rival moves may still be queued."""


class HeldReceipt(NamedTuple):
    """Says that a move is being held. It will be played as number `seq`, or not at all."""

    seq: int
    record: Json


def submit_move(
    *, match_id: str, user_id: int | None, seq: int, data: Json, arrived_at: datetime
) -> HeldReceipt | None:
    """Play a move made on the view numbered `seq`, or hold it. Raises Refused.

    The window and the clock go by `arrived_at`, since a move may have had to wait for the lock.
    """
    with locked(match_id) as position:
        seat, move = require_seat(position, user_id), parse_move(position, user_id, seq, data)
        position.engine.apply(position.state, move)  # An illegal move is refused now, never held.
        _check_is_in_time(position, seat, arrived_at)
        if newcomer := position.absent_seat_of(user_id):
            mark_arrived(newcomer)
        if position.window_left(arrived_at):
            return _hold(position, seat, move)
        if position.match.held_moves.exists():  # The window is over, and about to be closed.
            raise Illegal(MOVED_ON)
        move_log.play(position, move, at=arrived_at)
    return None


def parse_move(position: Position, user_id: int | None, seq: int, data: Json) -> Move:
    """Read a move, and check that it is this user's and is current. The rules are not yet asked."""
    seat = require_seat(position, user_id)
    move: Move = position.engine.read_move({"seat": seat, **data})
    if move.seat is None:
        raise Illegal("Only the server deals, and throws rock, paper, scissors.")
    if move.seat != seat:
        raise Illegal("You can move only for your own seat.")
    if seq > position.match.seq:
        raise Illegal("That move was made on a view that this match has not reached.")
    if not move_log.is_current(position, seq):
        raise Illegal(MOVED_ON)
    check_follows_script(position, move)
    return move


def require_seat(position: Position, user_id: int | None) -> int:
    """Return this user's seat in a match that is in play, or raise Illegal."""
    seat = position.seat_of(user_id)
    if seat is None:
        raise Illegal("You are watching, and have no seat at this table.")
    if position.match.status == Match.Status.OPEN:
        raise Illegal("The match starts when every seat is taken.")
    if not position.is_playing:
        raise Illegal("The match is over.")
    return seat


def _check_is_in_time(position: Position, seat: int, arrived_at: datetime) -> None:
    """Refuse a move that arrived after a deadline, even if the server has yet to act on that."""
    if late := [deadline.seat for deadline in clocks.passed_deadlines(position, arrived_at)]:
        raise Illegal("Your time ran out before your move arrived." if seat in late else MOVED_ON)


def _hold(position: Position, seat: int, move: Move) -> HeldReceipt:
    match = position.match
    _, is_first = match.held_moves.get_or_create(
        seat=seat,
        interrupts=position.engine.interrupts(move),
        defaults={"record": move.record()},
    )
    if not is_first:
        raise Illegal("Your move is already waiting for the Press window to close.")
    # Not save(): even the fact that somebody has moved is secret until the window closes.
    due_at = max(position.window_closes_at(), timezone.now() + QUEUE_GRACE)
    # `due_at` has to change, since that stops a fast-path step that is being stored now.
    match.due_at = due_at - timedelta(microseconds=1) if due_at == match.due_at else due_at
    match.save(update_fields=["due_at"])
    return HeldReceipt(match.seq, move.record())
