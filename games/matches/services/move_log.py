"""Play a move: update the state and the clocks, and append it to the match's log."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from games import models
from games.matches import clocks
from games.matches.coach import scripted_move
from games.matches.positions import Position
from games.matches.services.endings import finish
from games.matches.services.transaction import rng, save
from games.rules.protocol import Json, Move


def play(position: Position, move: Move, *, at: datetime, rounds: Sequence[object] = ()) -> None:
    """Play and store a move in a locked match.

    `at` is when the move counts as made. `rounds` are the throws by which it beat rival Presses.
    """
    store(position, play_in_memory(position, move, at=at), rounds)


def play_in_memory(position: Position, move: Move, *, at: datetime) -> list[Json]:
    """Play a move and any chance moves after it, and return their records. Store nothing."""
    match, engine = position.match, position.engine
    running = clocks.running_seats(position)
    left = clocks.seconds_left(position, at) if running else []

    records = [position.apply(move)]
    while dealt := scripted_move(position, None) or engine.chance_move(position.state, rng):
        records.append(position.apply(dealt))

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
    return records


def store(position: Position, records: list[Json], rounds: Sequence[object] = ()) -> None:
    """Store what `play_in_memory` has just done to a locked match."""
    match = position.match
    log = [
        models.Move(match_id=match.pk, seq=seq, record=record)
        for seq, record in enumerate(records, match.seq - len(records))
    ]
    log[0].throws = list(rounds)
    models.Move.objects.bulk_create(log)
    if result := position.engine.result(position.state):
        finish(position, winners=result.winners, ending=result.ended)
    else:
        save(position)


def is_current(position: Position, seq: int) -> bool:
    """Return whether a move made on the view numbered `seq` may still be played."""
    return seq >= position.match.seq - position.engine.simultaneous_moves(position.state)
