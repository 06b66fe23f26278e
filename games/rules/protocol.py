"""The interface through which matches, replays, bots and tournaments use a game."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

Json = dict[str, Any]


class Refused(Exception):
    """A move or a set-up was not accepted. The message is written for the player."""


class Malformed(Refused):
    """The data does not have the shape of a move or a set-up."""


class Illegal(Refused):
    """The move is well formed, but the rules do not allow it now."""


class Result(NamedTuple):
    winners: tuple[int, ...]
    """Several winners share a draw. A winner need not have the best score, as after a forfeit."""
    scores: tuple[int, ...]
    ended: str


class Move(Protocol):
    @property
    def seat(self) -> int | None:
        """The seat that makes the move, or None for a chance move such as a deal."""

    def record(self) -> Json:
        """Return the move as it is stored and sent."""


StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT", bound=Move)


class Engine(Protocol[StateT, MoveT]):
    """A game's rules. States are immutable, and chance comes in as data: a set-up, or a move."""

    name: str
    title: str
    seat_counts: range
    has_characters: bool
    """Whether a set-up may also hold "characters": the cards that each seat has brought."""
    has_kits: bool
    """Whether each seat brings a deck: {"name": …, "counts": {id: n}, "cards": {id: data}}."""
    has_interruptions: bool
    """Whether seats can ever move out of turn. If not, a table needs no Press window."""
    decides_first: bool
    """Whether the rules say who goes first. If so, `shuffle` ignores `first`."""

    def shuffle(
        self, *, seats: int, first: int, sudden_death: bool, rng: Random, kits: Sequence[Json] = ()
    ) -> Json:
        """Return a new set-up: a match record without its moves.

        `kits` holds each seat's deck. Without it, a game that needs decks lends its own. For sudden
        death, pass the same decks again.
        """

    def publish(self, setup: Json, moves: list[Json]) -> Json:
        """Return the set-up for a public record, without what stays private after the end."""

    def start(self, setup: Json) -> StateT:
        """Return the state before the first move, or raise Malformed."""

    def read_move(self, data: object) -> MoveT:
        """Parse a move from untrusted JSON, or raise Malformed."""

    def apply(self, state: StateT, move: MoveT) -> StateT:
        """Return the state after the move, or raise Illegal."""

    def legal_moves(self, state: StateT, seat: int) -> list[MoveT]: ...

    def chance_move(self, state: StateT, rng: Random) -> MoveT | None:
        """Return the chance move that is due, such as a deal, if there is one."""

    def awaited(self, state: StateT) -> tuple[int, ...]:
        """Return the seats that have to move before the game can go on."""

    def invites_interruption(self, state: StateT) -> bool:
        """Say whether the rules allow a move out of turn now, whatever cards the seats hold."""

    def interrupts(self, move: MoveT) -> bool:
        """Say whether this move goes ahead of others made at the same moment, as a Press does."""

    def may_arm(self, state: StateT, move: MoveT) -> bool:
        """Say whether this move interrupts, and its seat has what it takes to make it later."""

    def simultaneous_moves(self, state: StateT) -> int:
        """Count the latest moves that belong to a step which seats are still taking together.

        Those moves, such as the discards after a point, do not outdate a view.
        """

    def view_for(self, state: StateT, seat: int | None) -> Json:
        """Return all that a seat, or a spectator, may see. Nothing else is sent to a client."""

    def memory_for(self, state: StateT, seat: int) -> Json:
        """Return extra view fields for a bot: what the seat was shown earlier."""

    def result(self, state: StateT) -> Result | None: ...

    def reveal(self, state: StateT) -> Json:
        """Return the position with every hand shown, for replaying a record."""


AnyEngine = Engine[Any, Any]
