"""Check a player's move, then play it or hold it for the Press window."""

from datetime import datetime
from typing import Any

from games.matches import clocks, coach
from games.matches.decisions import windows
from games.matches.decisions.change import Change, LoggedMove
from games.matches.decisions.commands import Arm, Play
from games.matches.decisions.endings import finish
from games.matches.positions import Position
from games.models import Match
from games.rules.protocol import Illegal, Json, Move

MOVED_ON = "The game moved on before your move arrived. Look again."


def submit(change: Change, command: Play) -> None:
    position, at = change.after, command.arrived_at
    seat = require_seat(position, command.user_id)
    move = _read_own_move(position, seat, command.move)
    if command.seq > position.match.seq:
        raise Illegal("That move was made on a view that this match has not reached.")
    if not is_current(position, command.seq):
        raise Illegal(MOVED_ON)
    coach.check_follows_script(position, move)
    _check_is_in_time(change.before, seat, at)
    if not position.seats[seat].arrived:
        position.edit_seat(seat, arrived=True)
    if position.window_left(at):
        position.engine.apply(position.state, move)  # An illegal move is refused now, never held.
        windows.hold(change, move)
        change.keep_secret()
    elif windows.claims(position):  # The window is over, and about to be closed.
        raise Illegal(MOVED_ON)
    else:
        play(change, move, at=at)


def arm(change: Change, command: Arm) -> bool:
    """Arm a Press or take it back, and return whether that changes anything."""
    position, move = change.after, None
    seat = require_seat(position, command.user_id)
    if not position.engine.has_interruptions:
        raise Illegal("This game has no Presses.")
    if command.move is not None:
        if position.match.guided:
            raise Illegal(coach.OFF_SCRIPT)
        move = _read_own_move(position, seat, command.move)
        if not position.engine.may_arm(position.state, move):
            raise Illegal("You can arm only a Press from your hand, aimed at another player.")
    if (move and move.record()) == position.armed_press(seat):
        return False
    # A window that opened while the message was on its way is the one that its sender meant.
    seq = position.match.seq
    is_for_this_window = command.seq < seq and position.window_left(command.arrived_at)
    windows.disarm(position, seat)
    if move:
        windows.arm(position, move, after_seq=seq - 1 if is_for_this_window else seq)
    change.keep_secret()
    return True


def play(change: Change, move: Move, *, at: datetime, throws: list[Any] | None = None) -> None:
    """Play a move and any chance moves after it, run the clocks, and end the match if it is over.

    `at` is when the move counts as made. `throws` are those by which it beat rival Presses.
    """
    position = change.after
    match, engine = position.match, position.engine
    running = clocks.running_seats(position)
    left = clocks.seconds_left(position, at) if running else []

    _log(change, move, throws or [])
    while dealt := (
        coach.scripted_move(position, None) or engine.chance_move(position.state, change.rng)
    ):
        _log(change, dealt, [])

    is_new_turn = not engine.simultaneous_moves(position.state)
    if running:
        match.clocks = match.clocks.copy()
    for seat in running:
        if seat == move.seat:
            match.clocks[seat] = left[seat] + match.increment
        elif is_new_turn:
            match.clocks[seat] = left[seat]
    starts_clocks = not match.under_way and any(s.number == move.seat for s in position.people())
    if is_new_turn or starts_clocks:
        position.begin_turn(change.now)
    match.under_way |= starts_clocks

    if result := engine.result(position.state):
        finish(change, winners=result.winners, ending=result.ended)
    elif match.held:
        windows.drop_unplayable_presses(position)


def is_current(position: Position, seq: int) -> bool:
    """Return whether a move made on the view numbered `seq` may still be played."""
    return seq >= position.match.seq - position.engine.simultaneous_moves(position.state)


def require_seat(position: Position, user_id: int | None) -> int:
    """Return this user's seat in a match that is in play, or raise Illegal."""
    seat = position.seat_of(user_id)
    if seat is None:
        raise Illegal("You are watching, and have no seat at this table.")
    if not position.is_playing:
        is_open = position.match.status == Match.Status.OPEN
        raise Illegal(
            "The match starts when every seat is taken." if is_open else "The match is over."
        )
    return seat


def _read_own_move(position: Position, seat: int, data: Json) -> Move:
    move: Move = position.engine.read_move({"seat": seat, **data})
    if move.seat is None:
        raise Illegal("Only the server deals, and throws rock, paper, scissors.")
    if move.seat != seat:
        raise Illegal("You can move only for your own seat.")
    return move


def _check_is_in_time(position: Position, seat: int, arrived_at: datetime) -> None:
    """Refuse a move that arrived after a deadline, even if the server has yet to act on that."""
    if late := [deadline.seat for deadline in clocks.passed_deadlines(position, arrived_at)]:
        raise Illegal("Your time ran out before your move arrived." if seat in late else MOVED_ON)


def _log(change: Change, move: Move, throws: list[Any]) -> None:
    position, seq = change.after, change.after.match.seq
    change.moves.append(LoggedMove(seq, position.apply(move), throws))
    if throws:
        position.throws = {"seq": seq, "rounds": throws}
