"""The result of a table, from which all else is computed. An entrant's id is any hashable."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

Id = TypeVar("Id", bound=Hashable)


class Result(NamedTuple, Generic[Id]):
    """A finished table. Several winners is a draw, and none is a double forfeit."""

    seats: tuple[Id, ...]
    winners: tuple[Id, ...]


class Ending(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    FORFEIT = "forfeit"
    DOUBLE_FORFEIT = "double-forfeit"


@dataclass(frozen=True)
class Table(Generic[Id]):
    """A result in full. A winner need not have the best score.

    A table of one is a bye, or, as a forfeit, a round that was missed and counts as a loss.
    """

    seats: tuple[Id, ...]
    winners: tuple[Id, ...] = ()
    scores: tuple[int, ...] = ()
    ending: Ending = Ending.PLAYED
    came: tuple[Id, ...] | None = field(default=None, compare=False)
    """Who showed up for a forfeit, where that is known. None means its winners."""

    @property
    def present(self) -> tuple[Id, ...]:
        if self.ending is Ending.PLAYED:
            return self.seats
        if self.ending is Ending.BYE:
            return ()
        return self.winners if self.came is None else self.came

    def seen(self, arrivals: Mapping[Id, bool]) -> "Table[Id]":
        """Fill in a forfeit's `came`, if `arrivals` says of every seat whether they showed up."""
        if self.ending is Ending.PLAYED or not all(seat in arrivals for seat in self.seats):
            return self
        came = tuple(seat for seat in self.seats if arrivals[seat])
        return replace(self, came=None if came == self.winners else came)


class Where(NamedTuple):
    """A table's place in a record. Both count from 1."""

    round: int
    table: int

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.table}"
