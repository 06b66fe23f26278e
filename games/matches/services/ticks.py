"""What the server does when its time comes: close a Press window, call time, or move a bot.

Any process may do these at any time, any number of times. A bot thinks with no lock held.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.bots import view_for_bot
from games.matches import clocks
from games.matches.bot_pool import BotTurn, bot_pool
from games.matches.coach import scripted_move
from games.matches.positions import Position
from games.matches.services import move_log
from games.matches.services.arrivals import go_on_without_the_absent
from games.matches.services.departures import call_time
from games.matches.services.transaction import bots_due_at, locked, rng, save
from games.matches.uptime import RECONNECT_GRACE
from games.models import Seat
from games.rules import throws
from games.rules.protocol import Json, Move

RECHECK = timedelta(seconds=0.5)
"""How soon to look again, if nobody else has been heard since a deadline passed."""


def advance(*, match_id: str) -> None:
    """Do what has fallen due, and wait for any bots."""
    if questions := tick(match_id=match_id):
        answers = [(question, bot_pool.ask(question).result()) for question in questions]
        play_bot_moves(match_id=match_id, answers=answers)


def tick(*, match_id: str) -> list[BotTurn]:
    """All but the bots' moves, which come back as questions. Several bots may discard at once."""
    with locked(match_id) as position:
        now = timezone.now()
        if clocks.turn_began_in_future(position, now):
            _restart_turn(position, now)
        if position.match.due_at is None or now < position.match.due_at:
            return []
        if position.match.held_moves.exists():
            _close_window(position)
        elif _call_time_if_due(position, now):
            return []
        elif questions := bot_turns_due(position, now):
            return questions
        elif clocks.passed_deadlines(position, now):
            position.match.due_at = now + (RECONNECT_GRACE if position.paused() else RECHECK)
            position.match.save(update_fields=["due_at"])
        else:
            save(position)  # Moves, or an outage, have put the deadline off.
    return []


def play_bot_moves(*, match_id: str, answers: Iterable[tuple[BotTurn, Json]]) -> None:
    """An answer is dropped if the game has moved on while its bot was thinking."""
    with locked(match_id) as position:
        if position.match.held_moves.exists():
            return
        for question, choice in answers:
            is_awaited = position.seats[question.seat] in position.awaited_bots()
            if is_awaited and move_log.is_current(position, question.seq):
                move_log.play(position, bot_move(position, question, choice), at=timezone.now())


def bot_turns_due(position: Position, now: datetime) -> list[BotTurn]:
    if bots_due_at(position) > now:
        return []
    return [_bot_turn(position, seat) for seat in position.awaited_bots()]


def bot_move(position: Position, question: BotTurn, choice: Json) -> Move:
    move: Move = scripted_move(position, question.seat) or position.engine.read_move(choice)
    return move


def _bot_turn(position: Position, seat: Seat) -> BotTurn:
    view = view_for_bot(position.engine, position.state, seat.number)
    return BotTurn(position.match.game, seat.bot, seat.number, position.match.seq, view)


def _call_time_if_due(position: Position, now: datetime) -> bool:
    """Return whether anybody's time was called."""
    late = clocks.confirmed_deadlines(position, now)
    if not late or len(late) < len(position.expected()):
        return False
    if position.expected():
        go_on_without_the_absent(position)
        return True
    while late:
        call_time(position, late)
        late = clocks.confirmed_deadlines(position, now)
    return True


def _restart_turn(position: Position, now: datetime) -> None:
    """After the system clock steps back, nothing says how much of the wait had passed."""
    position.match.created_at = min(position.match.created_at, now)
    position.begin_turn(now)
    save(position, "created_at")


def _close_window(position: Position) -> None:
    held = list(position.match.held_moves.all())
    position.match.held_moves.all().delete()
    rivals = {move.seat: move for move in [move for move in held if move.interrupts] or held}
    contest = throws.settle(rivals, rng)
    move = position.engine.read_move(rivals[contest.winner].record)
    move_log.play(position, move, at=position.window_closes_at(), rounds=contest.rounds)
