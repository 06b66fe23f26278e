"""What an import would do, worked out before anything is saved."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from binder.models.cards import Character
from binder.models.events import Event
from fmsf_site.core.spreadsheets.tables import Row, RowProblem
from fmsf_site.core.text import fold_text

Item = TypeVar("Item", Character, Event)
"""What a row of a sheet stands for."""

Values = dict[str, Any]
"""A card's or an event's values, by the key of their column."""


@dataclass(eq=False)
class Entry:
    """A row of the sheet. `values` lacks the columns that are absent, and the faulty cells."""

    row: Row
    values: Values

    @property
    def name_key(self) -> str:
        return fold_text(self.values["name"])

    def problem(self, cause: str) -> RowProblem:
        return RowProblem(self.row.number, str(self.row), cause)


class Difference(NamedTuple):
    key: str
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: " + (
            "replaced" if self.is_alike else f"{self.before} → {self.after}"
        )

    @property
    def is_alike(self) -> bool:
        """Whether words cannot show it, as for a new picture."""
        return self.before == self.after


@dataclass
class Change(Generic[Item]):
    """One row's outcome."""

    item: Item
    """As it is stored, or unsaved if it is new."""
    values: Values
    """All of its values after the import."""
    differences: list[Difference]
    is_new: bool

    @property
    def keys(self) -> set[str]:
        """The values that have to be written."""
        return set(self.values) if self.is_new else {it.key for it in self.differences}


@dataclass
class Plan(Generic[Item]):
    changes: list[Change[Item]] = field(default_factory=list)
    problems: list[RowProblem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    new_performers: list[str] = field(default_factory=list)
    new_sets: list[str] = field(default_factory=list)

    @property
    def added(self) -> list[Change[Item]]:
        return [change for change in self.changes if change.is_new]

    @property
    def changed(self) -> list[Change[Item]]:
        return [change for change in self.changes if change.differences]

    @property
    def unchanged(self) -> list[Change[Item]]:
        return [change for change in self.changes if not change.is_new and not change.differences]

    @property
    def groups(self) -> list[tuple[str, list[Change[Item]]]]:
        """What a preview lists, by heading. Changes come first, since they overwrite something."""
        return [group for group in [("Changed", self.changed), ("New", self.added)] if group[1]]

    @property
    def has_work(self) -> bool:
        return bool(self.added or self.changed)

    @property
    def fingerprint(self) -> str:
        """Differs if the plan does, so that only what was previewed gets saved."""
        new = [change.values for change in self.added]
        old = [(change.values, change.differences) for change in self.changed]
        return hashlib.sha256(repr((new, old)).encode()).hexdigest()
