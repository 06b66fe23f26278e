"""Everything that can be asked of a match in play."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.rules.protocol import Json


class Play(NamedTuple):
    """A player's move, made on the view numbered `seq`."""

    user_id: int | None
    seq: int
    move: Json
    arrived_at: datetime
    """The window and the clock go by this, since a move may have to wait for the database."""


class Arm(NamedTuple):
    """Keep a Press for the window after the view numbered `seq`. None takes it back."""

    user_id: int | None
    seq: int
    move: Json | None
    arrived_at: datetime


class Arrive(NamedTuple):
    """Come to a match that began in one's absence, as a tournament's do."""

    user_id: int


class Leave(NamedTuple):
    """Leave an open table, or resign. Before one's own first move, that calls the match off."""

    user_id: int


class Abort(NamedTuple):
    """Call the match off before one's own first move. It counts for nothing."""

    user_id: int


class ComeBack(NamedTuple):
    """Take back the seat that a bot has played since the user went idle."""

    user_id: int


class End(NamedTuple):
    """End the match from outside, as an organizer does."""

    winners: Sequence[int]
    ending: str


class BotMove(NamedTuple):
    """What a bot chose on the view numbered `seq`."""

    seat: int
    seq: int
    move: Json


class Tick(NamedTuple):
    """Do what is due: close a window, call time, or play the bots' moves.

    Any process may send this at any time, any number of times.
    """

    bot_moves: Sequence[BotMove] = ()


Command = Play | Arm | Arrive | Leave | Abort | ComeBack | End | Tick
