"""A tournament's record: its settings, its entrants and its results."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Generic, NamedTuple

from games.rules.protocol import Malformed
from tournaments.systems.brackets import Swap
from tournaments.systems.results import Id, Table, Where
from tournaments.systems.text import join_with_and

Number = int | Fraction
"""Never a float, so that entrants who are level compare as equal."""


class Impossible(Malformed):
    """The record or the change is not valid. The message is written for the organizer."""


class System(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    POOL = "pool"

    @property
    def is_bracket(self) -> bool:
        return self in (System.SINGLE, System.DOUBLE)


class Points(NamedTuple):
    win: Number = 3
    draw: Number = 1
    loss: Number = 0
    bye: Number = 3


@dataclass(frozen=True)
class Record(Generic[Id]):
    system: System
    entrants: tuple[Id, ...] = ()
    """In seed order."""
    rounds: tuple[tuple[Table[Id], ...], ...] = ()
    playing: tuple[tuple[Id, ...], ...] = ()
    """Tables that are paired, by the system or by hand, and have no result yet."""
    dropped: tuple[Id, ...] = ()
    disqualified: tuple[Id, ...] = ()
    points: Points = field(default_factory=Points)
    tiebreaks: tuple[str, ...] | None = None
    """None means the system's defaults."""
    names: Mapping[Id, str] = field(default_factory=dict)
    """The names to use in explanations, where an id does not print as one."""

    # Swiss
    planned_rounds: int | None = None
    table_size: int = 2
    closed: bool = False
    """True if those without a table in the last round missed it, false if they await pairing."""

    # Pools
    pools: tuple[tuple[Id, ...], ...] = ()
    """If empty, everyone is in one pool."""

    # Brackets
    best_of: int = 1
    third_place: bool = False
    swaps: tuple[Swap, ...] = ()

    cut: "Cut[Id] | None" = None

    @property
    def gone(self) -> set[Id]:
        return {*self.dropped, *self.disqualified}

    @property
    def active(self) -> list[Id]:
        gone = self.gone
        return [entrant for entrant in self.entrants if entrant not in gone]

    @property
    def busy(self) -> set[Id]:
        return {seat for seats in self.playing for seat in seats}

    @property
    def groups(self) -> tuple[tuple[Id, ...], ...]:
        """The groups within which entrants may meet: the pools, or the whole field."""
        return self.pools or (self.entrants,)

    def tables(self) -> Iterator[tuple[Where, Table[Id]]]:
        for round_number, tables in enumerate(self.rounds, start=1):
            for number, table in enumerate(tables, start=1):
                yield Where(round_number, number), table

    def seated_last(self) -> set[Id]:
        """Return those with a result in the last round."""
        return {seat for tables in self.rounds[-1:] for table in tables for seat in table.seats}

    def name(self, entrant: Id) -> str:
        return self.names.get(entrant) or str(entrant)

    def listed(self, entrants: Iterable[Id]) -> str:
        return join_with_and([self.name(entrant) for entrant in entrants])


@dataclass(frozen=True)
class Cut(Generic[Id]):
    """A bracket after the first stage."""

    bracket: Record[Id]
    """It has no entrants until it has begun, and from then on they stay as they were seeded."""
    size: int | None = None
    """How many go through. None means everyone."""
    split_places: bool | None = None
    """Whether the first stage ranks those who go out together. None means only after pools."""


def departed_entrants(record: Record[Id]) -> set[Id]:
    """Return those who were dropped or disqualified, before a cut or after it."""
    return record.gone | (record.cut.bracket.gone if record.cut else set())


def disqualified_entrants(record: Record[Id]) -> set[Id]:
    return {*record.disqualified, *(record.cut.bracket.disqualified if record.cut else ())}
