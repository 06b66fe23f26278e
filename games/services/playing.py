"""Moves: a player's, a bot's, chance's, and those that waited in the Press window."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.bots import BOTS
from games.models import Match
from games.positions import Position
from games.rules import throws
from games.rules.protocol import Illegal, Json, Move
from games.services.changing import chance, locked, save
from games.services.finishing import finish

MOVED_ON = "The game moved on before your move arrived. Look again."

QUEUE_GRACE = timedelta(seconds=0.15)
"""If a move was kept waiting by a busy database, its rivals may be in the queue behind it."""


class Held(NamedTuple):
    """A move that will be played as number `seq`, or not at all."""

    seq: int
    record: Json


def submit_move(
    *, match_id: str, user_id: int | None, seq: int, data: Json, arrived_at: datetime
) -> Held | None:
    """Play a move made on the view numbered `seq`, or hold it. Raises Refused.

    The window goes by `arrived_at`, since a move may have had to wait for the lock.
    """
    with locked(match_id) as position:
        seat = _seat_in_play(position, user_id)
        move = _read_own_move(position, seat, data)
        _check_view_is_current(position, seq)
        position.engine.apply(position.state, move)  # An illegal move is refused now, never held.
        if position.window_left(arrived_at):
            return _hold(position, seat, move)
        if position.match.held_moves.exists():  # The window is over, and about to be closed.
            raise Illegal(MOVED_ON)
        _play(position, move)
    return None


def advance(*, match_id: str) -> None:
    """Do what has fallen due. Any process may call this at any time, any number of times."""
    with locked(match_id) as position:
        if position.match.due_at is None or timezone.now() < position.match.due_at:
            return
        if position.match.held_moves.exists():
            _close_window(position)
            return
        # Several bots are awaited only when they discard, and they do that together.
        for seat in position.awaited_bots():
            view = position.engine.view_for(position.state, seat.number)
            choice = BOTS[position.match.game][seat.bot](view, chance)
            _play(position, position.engine.read_move(choice))


def _seat_in_play(position: Position, user_id: int | None) -> int:
    seat = position.seat_of(user_id)
    if seat is None:
        raise Illegal("You are watching, and have no seat at this table.")
    if position.match.status == Match.Status.OPEN:
        raise Illegal("The match starts when every seat is taken.")
    if not position.is_playing:
        raise Illegal("The match is over.")
    return seat


def _read_own_move(position: Position, seat: int, data: Json) -> Move:
    move: Move = position.engine.read_move({"seat": seat, **data})
    if move.seat is None:
        raise Illegal("Only the server deals.")
    if move.seat != seat:
        raise Illegal("You can move only for your own seat.")
    return move


def _check_view_is_current(position: Position, seq: int) -> None:
    if seq > position.match.seq:
        raise Illegal("That move was made on a view that this match has not reached.")
    if seq < position.match.seq - position.engine.simultaneous_moves(position.state):
        raise Illegal(MOVED_ON)


def _hold(position: Position, seat: int, move: Move) -> Held:
    match = position.match
    _, is_first = match.held_moves.get_or_create(
        seat=seat,
        interrupts=position.engine.interrupts(move),
        defaults={"record": move.record()},
    )
    if not is_first:
        raise Illegal("Your move is already waiting for the Press window to close.")
    # Not save(): even the fact that somebody has moved is secret until the window closes.
    match.due_at = max(position.window_closes_at(), timezone.now() + QUEUE_GRACE)
    match.save(update_fields=["due_at"])
    return Held(match.seq, move.record())


def _close_window(position: Position) -> None:
    held = list(position.match.held_moves.all())
    position.match.held_moves.all().delete()
    rivals = {move.seat: move for move in [move for move in held if move.interrupts] or held}
    contest = throws.settle(rivals, chance)
    _play(position, position.engine.read_move(rivals[contest.winner].record), contest.rounds)


def _play(position: Position, move: Move, rounds: Sequence[object] = ()) -> None:
    engine = position.engine
    _append(position, move, rounds)
    while dealt := engine.chance_move(position.state, chance):
        _append(position, dealt)
    if result := engine.result(position.state):
        finish(position, winners=result.winners, ending=result.ended)
        return
    if not engine.simultaneous_moves(position.state):
        position.match.turn_began_at = timezone.now()
    save(position)


def _append(position: Position, move: Move, rounds: Sequence[object] = ()) -> None:
    match = position.match
    position.state = position.engine.apply(position.state, move)
    match.moves.create(seq=match.seq, record=move.record(), throws=list(rounds))
    match.seq += 1
