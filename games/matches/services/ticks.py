"""Do what is due in a match with no player acting: close a Press window, time out, move a bot.

Any process may do this at any time, any number of times. No lock is held while a bot thinks.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.bots import view_for_bot
from games.matches import clocks
from games.matches.bot_pool import BotTurn, bot_pool
from games.matches.coach import scripted_move
from games.matches.downtime import RECONNECT_GRACE
from games.matches.positions import Position
from games.matches.services import move_log
from games.matches.services.clock_timeouts import call_time
from games.matches.services.transaction import bots_due_at, locked, rng, save
from games.rules import rock_paper_scissors
from games.rules.protocol import Json, Move

RECHECK = timedelta(seconds=0.5)
"""How soon to check again, if nobody else has been heard since a deadline passed."""


def advance(*, match_id: str) -> None:
    """Do what is due, including any bots' moves."""
    if turns := tick(match_id=match_id):
        answers = [(turn, bot_pool.ask(turn).result()) for turn in turns]
        play_bot_moves(match_id=match_id, answers=answers)


def tick(*, match_id: str) -> list[BotTurn]:
    """Close a due window or call time. Return the bot turns that still need a move.

    There may be several, since bots can discard at the same time.
    """
    with locked(match_id) as position:
        now = timezone.now()
        if clocks.turn_began_in_future(position, now):
            _restart_turn(position, now)
        if position.match.due_at is None or now < position.match.due_at:
            return []
        if position.match.held_moves.exists():
            _close_window(position)
        elif call_time(position, now):
            return []
        elif turns := bot_turns_due(position, now):
            return turns
        elif clocks.passed_deadlines(position, now):
            position.match.due_at = now + (RECONNECT_GRACE if position.paused() else RECHECK)
            position.match.save(update_fields=["due_at"])
        else:
            save(position)  # Moves, or an outage, have put the deadline off.
    return []


def play_bot_moves(*, match_id: str, answers: Iterable[tuple[BotTurn, Json]]) -> None:
    """Play the bots' answers, except any that the game has moved past while its bot thought."""
    with locked(match_id) as position:
        if position.match.held_moves.exists():
            return
        for turn, choice in answers:
            is_awaited = position.seats[turn.seat] in position.awaited_bots()
            if is_awaited and move_log.is_current(position, turn.seq):
                move_log.play(position, bot_move(position, turn, choice), at=timezone.now())


def bot_turns_due(position: Position, now: datetime) -> list[BotTurn]:
    if bots_due_at(position) > now:
        return []
    match, turns = position.match, []
    for seat in position.awaited_bots():
        view = view_for_bot(position.engine, position.state, seat.number)
        turns.append(BotTurn(match.game, seat.bot, seat.number, match.seq, view))
    return turns


def bot_move(position: Position, turn: BotTurn, choice: Json) -> Move:
    """Return the bot's chosen move, or in a lesson the scripted one."""
    move: Move = scripted_move(position, turn.seat) or position.engine.read_move(choice)
    return move


def _restart_turn(position: Position, now: datetime) -> None:
    """Restart the wait after the system clock steps back, since its length is then unknown."""
    position.match.created_at = min(position.match.created_at, now)
    position.begin_turn(now)
    save(position, "created_at")


def _close_window(position: Position) -> None:
    """Play one held move. A Press beats any other, and rival Presses throw for it."""
    held = list(position.match.held_moves.all())
    position.match.held_moves.all().delete()
    rivals = {move.seat: move for move in [move for move in held if move.interrupts] or held}
    contest = rock_paper_scissors.play(rivals, rng)
    move = position.engine.read_move(rivals[contest.winner].record)
    move_log.play(position, move, at=position.window_closes_at(), rounds=contest.rounds)
