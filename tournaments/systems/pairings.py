"""The pairings that every tournament system returns."""

from dataclasses import dataclass
from typing import Generic

from tournaments.systems.results import Id


@dataclass(frozen=True)
class Pairing(Generic[Id]):
    seats: tuple[Id, ...]
    """A single seat means a bye."""
    title: str
    """Such as "Round 3" or "Semi-finals"."""
    why: str


@dataclass(frozen=True)
class Draw(Generic[Id]):
    """All the tables that can begin now. Nobody is at two of them."""

    pairings: tuple[Pairing[Id], ...] = ()
    warnings: tuple[str, ...] = ()
    """For the organizer."""

    @property
    def tables(self) -> list[tuple[Id, ...]]:
        return [pairing.seats for pairing in self.pairings]
