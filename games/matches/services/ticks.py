"""Send a match a `Tick`, with its bots' moves if they are due."""

from datetime import datetime

from django.utils import timezone

from games.bots import view_for_bot
from games.matches import positions
from games.matches.bot_pool import BotTurn, bot_pool
from games.matches.decisions.commands import BotMove, Tick
from games.matches.decisions.timers import are_bots_due
from games.matches.positions import Position
from games.matches.services.changes import run_command


def advance(*, match_id: str) -> None:
    """Do what is due in a match. Safe to repeat."""
    turns = bot_turns_due(positions.load(match_id), timezone.now())
    moves = [BotMove(turn.seat, turn.seq, bot_pool.ask(turn).result()) for turn in turns]
    run_command(match_id, Tick(moves))


def bot_turns_due(position: Position, now: datetime) -> list[BotTurn]:
    """Return the turns for bots to think about. There may be several, as when they discard."""
    if not are_bots_due(position, now):
        return []
    match, turns = position.match, []
    for seat in position.awaited_bots():
        view = view_for_bot(position.engine, position.state, seat.number)
        turns.append(BotTurn(match.game, seat.bot, seat.number, match.seq, view))
    return turns
