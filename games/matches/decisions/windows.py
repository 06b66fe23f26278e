"""The Press window: hold moves and armed Presses, and choose the one that is played.

They are kept in `Match.held`, as a list of `HeldMove`.
"""

from datetime import datetime, timedelta

from games.matches.decisions.change import Change
from games.matches.positions import Position
from games.models import HeldMove
from games.rules import rock_paper_scissors
from games.rules.protocol import Illegal, Json, Move, Refused

QUEUE_GRACE = timedelta(seconds=0.15)
"""Extra time before a window closes. On a busy database, rival moves may still be queued."""


def hold(change: Change, move: Move) -> None:
    """Keep a move until the window closes. A seat may have one Press and one other move."""
    match = change.after.match
    interrupts = change.after.engine.interrupts(move)
    for held in match.held:
        is_same_kind = held["interrupts"] == interrupts and "armed_at" not in held
        if is_same_kind and held["move"]["seat"] == move.seat:
            raise Illegal("Your move is already waiting for the Press window to close.")
    match.held = [*match.held, HeldMove(move=move.record(), interrupts=interrupts)]
    match.due_at = change.now + QUEUE_GRACE


def arm(position: Position, move: Move, *, after_seq: int) -> None:
    armed = HeldMove(move=move.record(), interrupts=True, armed_at=after_seq)
    position.match.held = [*position.match.held, armed]


def disarm(position: Position, seat: int) -> None:
    match = position.match
    match.held = [it for it in match.held if not ("armed_at" in it and it["move"]["seat"] == seat)]


def drop_unplayable_presses(position: Position) -> None:
    """Disarm each Press whose card has left its hand."""
    engine = position.engine
    position.match.held = [
        held
        for held in position.match.held
        if engine.may_arm(position.state, engine.read_move(held["move"]))
    ]


def claims(position: Position) -> list[HeldMove]:
    """Return the moves that are in the present window."""
    return [
        held
        for held in position.match.held
        if "armed_at" not in held
        or (held["armed_at"] < position.match.seq and _is_legal(position, held["move"]))
    ]


def closes_at(position: Position) -> datetime:
    """Return when a window that has claims is closed. The grace of a held move is kept."""
    match = position.match
    if match.due_at and any("armed_at" not in held for held in match.held):
        return max(position.window_closes_at(), match.due_at)
    return position.window_closes_at()


def close(change: Change) -> tuple[Move, list[list[rock_paper_scissors.Throw]]]:
    """Empty the window, and return the move that won it, with any throws.

    A Press beats any other move, and rival Presses throw for it.
    """
    position = change.after
    claimed = claims(position)
    position.match.held = [held for held in position.match.held if held not in claimed]
    presses = [held for held in claimed if held["interrupts"]]
    rivals = {held["move"]["seat"]: held["move"] for held in presses or claimed}
    contest = rock_paper_scissors.play(rivals, change.rng)
    return position.engine.read_move(rivals[contest.winner]), contest.rounds


def _is_legal(position: Position, record: Json) -> bool:
    engine = position.engine
    try:
        engine.apply(position.state, engine.read_move(record))
    except Refused:
        return False
    return engine.invites_interruption(position.state)
