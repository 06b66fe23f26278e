"""The facts from which everything else is computed. Entrants are known here by any id."""

from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

Id = TypeVar("Id", bound=Hashable)


class Result(NamedTuple, Generic[Id]):
    """A finished table. Several winners is a draw, and none is a double forfeit."""

    seats: tuple[Id, ...]
    winners: tuple[Id, ...]
