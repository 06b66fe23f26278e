"""Adding a move to a locked match's log, with all that follows from it."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from games import clocks
from games.lessons.coaching import scripted_move
from games.positions import Position
from games.rules.protocol import Move
from games.services.changing import chance, save
from games.services.finishing import finish


def play(position: Position, move: Move, *, at: datetime, rounds: Sequence[object] = ()) -> None:
    """`at` is when the move counts as made, and `rounds` are the throws that it won."""
    match, engine = position.match, position.engine
    running, left = clocks.running(position), clocks.left(position, at)

    _append(position, move, rounds)
    while dealt := scripted_move(position, None) or engine.chance_move(position.state, chance):
        _append(position, dealt)

    is_new_turn = not engine.simultaneous_moves(position.state)
    for seat in running:
        if seat == move.seat:
            match.clocks[seat] = left[seat] + match.increment
        elif is_new_turn:
            match.clocks[seat] = left[seat]
    starts_clocks = not match.under_way and any(s.number == move.seat for s in position.people())
    if is_new_turn or starts_clocks:
        position.begin_turn(timezone.now())
    match.under_way |= starts_clocks

    if result := engine.result(position.state):
        finish(position, winners=result.winners, ending=result.ended)
    else:
        save(position)


def is_current(position: Position, seq: int) -> bool:
    """Whether a move made on the view numbered `seq` may still be played."""
    return seq >= position.match.seq - position.engine.simultaneous_moves(position.state)


def _append(position: Position, move: Move, rounds: Sequence[object] = ()) -> None:
    match = position.match
    position.state = position.engine.apply(position.state, move)
    match.moves.create(seq=match.seq, record=move.record(), throws=list(rounds))
    match.seq += 1
