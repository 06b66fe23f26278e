"""The facts from which everything else is computed. Entrants are known here by any id."""

from collections.abc import Hashable
from dataclasses import dataclass, field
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
    walkover: bool = field(default=False, compare=False)
    """Marks a forfeit whose winner had not shown up either."""


class Where(NamedTuple):
    """A table's place in a record. Both count from 1."""

    round: int
    table: int

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.table}"
