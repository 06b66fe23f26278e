"""A change to one match, which has been decided and has yet to be stored."""

from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from games.matches.positions import Position
from games.rules.protocol import Json


class LoggedMove(NamedTuple):
    seq: int
    record: Json
    throws: list[Any]
    """The rounds of rock, paper, scissors by which it beat rival Presses."""


@dataclass(slots=True)
class Change:
    """The rules edit `after`, and `commit` stores whatever differs from `before`."""

    before: Position
    after: Position
    now: datetime
    rng: Random
    moves: list[LoggedMove] = field(default_factory=list)
    """To append to the log."""

    @classmethod
    def to(cls, position: Position, now: datetime, rng: Random) -> "Change":
        """Begin a change that everybody at the table is shown."""
        after = position.draft()
        after.match.revision += 1
        after.match.version += 1
        return cls(position, after, now, rng)

    def keep_secret(self) -> None:
        """Show the table nothing. Even the fact that somebody has moved may be a secret."""
        self.after.match.version = self.before.match.version

    @property
    def changes_seats(self) -> bool:
        return self.after.seats is not self.before.seats

    @property
    def is_ending(self) -> bool:
        return self.after.match.ended_at is not self.before.match.ended_at

    @property
    def ends_contest(self) -> bool:
        """Whether ratings or a tournament have to be told of a result."""
        return self.is_ending and (self.after.match.rated or self.after.match.is_arranged)

    @property
    def starts_sudden_death(self) -> bool:
        """Whether a tie has to be played off. One among bots stands: a table needs a person."""
        match = self.after.match
        is_tied = self.is_ending and match.needs_winner and len(match.winners) > 1
        return is_tied and any(not self.after.seats[seat].bot for seat in match.winners)
