"""Do what is due in a match with no player acting: close a Press window, time out, move a bot."""

from collections.abc import Sequence
from datetime import timedelta

from games.matches import clocks
from games.matches.coach import scripted_move
from games.matches.decisions import moves, windows
from games.matches.decisions.change import Change
from games.matches.decisions.commands import BotMove, Tick
from games.matches.decisions.timeouts import call_time
from games.matches.decisions.timers import are_bots_due, schedule
from games.matches.downtime import RECONNECT_GRACE

RECHECK = timedelta(seconds=0.5)
"""How soon to check again, if nobody else has been heard since a deadline passed."""


def tick(change: Change, command: Tick) -> bool:
    """Do the first thing that is due, and return whether there was any."""
    position, match, now = change.after, change.after.match, change.now
    if clocks.turn_began_in_future(position, now):
        # The system clock has stepped back, so the length of the wait is unknown.
        match.created_at, match.due_at = min(match.created_at, now), None
        position.begin_turn(now)
    elif match.due_at is None or now < match.due_at:
        return False
    elif windows.claims(position):
        move, throws = windows.close(change)
        moves.play(change, move, at=position.window_closes_at(), throws=throws)
    elif call_time(change):
        pass
    elif are_bots_due(position, now):
        _play_bot_moves(change, command.bot_moves)
        if not change.moves:
            return False
    elif clocks.passed_deadlines(position, now):
        match.due_at = now + (RECONNECT_GRACE if position.paused() else RECHECK)
        change.keep_secret()
        return True
    schedule(position)  # If nothing above applied, an outage has put it off.
    return True


def _play_bot_moves(change: Change, bot_moves: Sequence[BotMove]) -> None:
    """Play the bots' moves, except any that the game has moved past while its bot thought."""
    position = change.after
    for seat, seq, chosen in bot_moves:
        is_awaited = any(bot.number == seat for bot in position.awaited_bots())
        if is_awaited and moves.is_current(position, seq):
            move = scripted_move(position, seat) or position.engine.read_move(chosen)
            moves.play(change, move, at=change.now)
