"""What every system answers when asked what comes next."""

from dataclasses import dataclass
from typing import Generic

from tournaments.systems.results import Id


@dataclass(frozen=True)
class Pairing(Generic[Id]):
    seats: tuple[Id, ...]
    """One seat is a bye."""
    title: str
    """Such as "Round 3" or "Semi-finals"."""
    why: str


@dataclass(frozen=True)
class Draw(Generic[Id]):
    """All that can begin now. Nobody has two tables in it."""

    pairings: tuple[Pairing[Id], ...] = ()
    warnings: tuple[str, ...] = ()
    """For the organizer."""

    @property
    def tables(self) -> list[tuple[Id, ...]]:
        return [pairing.seats for pairing in self.pairings]
