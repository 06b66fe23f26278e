"""What matches, replays, bots and tournaments know about a game."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

Json = dict[str, Any]


class Refused(Exception):
    """A move or a set-up was not accepted. The message is written for the player."""


class Malformed(Refused):
    """It does not have the shape of a move or a set-up."""


class Illegal(Refused):
    """It is a move, but the rules do not allow it now."""


class Result(NamedTuple):
    winners: tuple[int, ...]
    """Several winners share a draw. A winner need not have the best score, as after a forfeit."""
    scores: tuple[int, ...]
    ended: str


class Move(Protocol):
    @property
    def seat(self) -> int | None:
        """Who makes the move, or None when chance does."""

    def record(self) -> Json:
        """The move as it is stored and sent."""


StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT", bound=Move)


class Engine(Protocol[StateT, MoveT]):
    """A game. States are immutable, and chance comes in as data: a set-up, or a move."""

    name: str
    title: str
    seat_counts: range
    has_characters: bool
    """Whether a set-up may also hold "characters": the cards that each seat has brought."""
    has_kits: bool
    """Whether each seat brings a kit: {"name": …, "counts": {id: n}, "cards": {id: data}}."""
    has_interruptions: bool
    """Whether seats can ever cut in, so that a table has any use for a Press window."""
    decides_first: bool
    """Whether the rules say who goes first. If so, `shuffle` ignores `first`."""

    def shuffle(
        self, *, seats: int, first: int, sudden_death: bool, rng: Random, kits: Sequence[Json] = ()
    ) -> Json:
        """A new set-up: a match record without its moves.

        `kits` is by seat, and without it a game that has kits lends its own. For sudden death,
        pass the same kits again.
        """

    def publish(self, setup: Json, moves: list[Json]) -> Json:
        """The set-up for a public record: less what stays private even after the end."""

    def start(self, setup: Json) -> StateT:
        """The state before the first move. Raises Malformed."""

    def read_move(self, data: object) -> MoveT:
        """The move that untrusted JSON describes. Raises Malformed."""

    def apply(self, state: StateT, move: MoveT) -> StateT:
        """The state after the move. Raises Illegal."""

    def legal_moves(self, state: StateT, seat: int) -> list[MoveT]: ...

    def chance_move(self, state: StateT, rng: Random) -> MoveT | None:
        """The move that chance has to make now, if it has one."""

    def awaited(self, state: StateT) -> tuple[int, ...]:
        """The seats that the game cannot go on without."""

    def invites_interruption(self, state: StateT) -> bool:
        """Whether the rules let seats cut in here, whatever cards they hold."""

    def interrupts(self, move: MoveT) -> bool:
        """Whether this move cuts in ahead of others made at the same moment."""

    def simultaneous_moves(self, state: StateT) -> int:
        """How many of the latest moves belong to a step that seats are still taking together.

        Those moves do not outdate a view.
        """

    def view_for(self, state: StateT, seat: int | None) -> Json:
        """All that a seat, or a spectator, may see. Nothing else is sent to a client."""

    def memory_for(self, state: StateT, seat: int) -> Json:
        """Fields to lay over the seat's view: what it was shown earlier, and could remember."""

    def result(self, state: StateT) -> Result | None: ...

    def reveal(self, state: StateT) -> Json:
        """The position with every hand shown, for replaying a record."""


AnyEngine = Engine[Any, Any]
