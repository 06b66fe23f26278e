"""All that the clients were shown, and all that they sent."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple


class Redemption(NamedTuple):
    fan: str
    code: str
    card: str
    status: int


class Trade(NamedTuple):
    id: int
    moves: list[tuple[str, str, str]]
    """Each card, with who gave it and who got it."""


class Contest(NamedTuple):
    """A rated match, together with any sudden death."""

    game: str
    players: list[str]
    winners: list[str]


def _lists():
    return defaultdict(list)


@dataclass
class ClientLog:
    views: dict[tuple[str, str], list[dict]] = field(default_factory=_lists)
    """By match and player, in the order of their coming."""
    sent: dict[str, list[tuple[int, dict]]] = field(default_factory=_lists)
    """By match: each move, with the `seq` that it was made on. Sending it again adds nothing."""
    held: dict[str, list[tuple[int, dict]]] = field(default_factory=_lists)
    armed: dict[str, list[tuple[int, dict]]] = field(default_factory=_lists)
    """By match: each Press that a player asked to arm, with the `seq` that they had seen."""
    redemptions: list[Redemption] = field(default_factory=list)
    trades: list[Trade] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)
    champions: dict[str, str] = field(default_factory=dict)
    """By tournament."""
    surprises: list[str] = field(default_factory=list)
    """Answers that no fault excuses, such as a 500."""

    progress: Counter[str] = field(default_factory=Counter)
    """How much of each kind of work has been seen done."""
    unanswered: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The "request"s and "move"s that are in flight now, by web process."""
