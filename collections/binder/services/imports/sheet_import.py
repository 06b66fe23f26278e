"""What importing cards and importing events share: read the rows, plan, and save all or nothing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import date
from typing import Any, ClassVar, Generic

from django.conf import settings
from django.db import transaction

from binder.models.log import Deed
from binder.services import log
from binder.services.imports import cells
from binder.services.imports.performer_names import PerformerNames, create_performers
from binder.services.imports.plans import Change, Difference, Entry, Item, Plan, Values
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.file_bundles import NamedFile
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.named_columns import Heading, read_named_columns
from fmsf_site.core.spreadsheets.tables import Row, RowProblem
from fmsf_site.core.transactions import SHEET_IMPORT_LOCK, lock_until_commit

MAX_ROWS = 1000

SLUG = Heading("slug", "Slug")
"""The export's column that says which card or event a row is, whatever else is changed."""
_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


class FaultyRows(Refusal):
    """Some rows have to be put right first."""

    def __init__(self, problems: list[RowProblem]) -> None:
        super().__init__("faulty-rows", "\n".join(map(str, problems)))


class SheetImport(ABC, Generic[Item]):
    """One sheet being imported. Making it reads the file, and may raise Refusal."""

    noun: ClassVar[str]
    headings: ClassVar[Sequence[Heading]]
    model: type[Item]

    def __init__(self, data: bytes, reading: Reading) -> None:
        self.reading, self.performers = reading, PerformerNames()
        self.labels = {heading.key: heading.label for heading in self.headings}
        table, self.columns = read_named_columns(
            data, self.headings, reading, max_rows=MAX_ROWS, is_data=self.is_data
        )
        self.problems, self.notes = table.problems, table.warnings
        self.entries = [self._read_row(row) for row in table.rows]

    @abstractmethod
    def is_data(self, row: Row) -> bool:
        """Return whether the row is plainly about a card or an event."""

    @abstractmethod
    def read_cell(self, key: str, cell: str) -> Any:
        """Return a cell's value, or None to leave the field alone. Raises Refusal."""

    @abstractmethod
    def fill_plan(self, plan: Plan[Item]) -> None:
        """Compare the rows with the site as it is now."""

    @abstractmethod
    def write(self, plan: Plan[Item]) -> None:
        """Store the new and changed items. Their performers exist by now."""

    def prepare(self, plan: Plan[Item]) -> None:
        """Do slow writing ahead of the transaction, for which every live move would wait."""

    def plan(self) -> Plan[Item]:
        plan: Plan[Item] = Plan(problems=list(self.problems), notes=list(self.notes))
        self.performers.reload()
        self.fill_plan(plan)
        plan.notes += self.performers.notes_on_spellings(plan.new_performers)
        plan.problems.sort(key=lambda problem: problem.row)
        return plan

    def save(self, *, user_id: int | None, who: str = "", previewed: str = "") -> Plan[Item]:
        """Save everything or nothing, and return what was done.

        With the fingerprint of a preview, refuse to do anything other than what it showed.
        """
        self.prepare(self._checked_plan(previewed))
        with transaction.atomic():
            lock_until_commit(SHEET_IMPORT_LOCK)
            plan = self._checked_plan(previewed)
            if plan.has_work:
                create_performers(plan.new_performers)
                self.write(plan)
                self._log(plan, user_id, who)
        return plan

    def usable_entries(self, closed_slugs: set[str], plan: Plan[Item]) -> list[Entry]:
        """Return the rows that have a name, and no slug that the site keeps for itself."""
        entries = []
        for entry in self.entries:
            if entry.values.get("slug") in closed_slugs:
                cause = f"Its Slug is that of a built-in {self.noun}. Empty it to add your own."
                plan.problems.append(entry.problem(cause))
            elif "name" in entry.values:
                entries.append(entry)
        return entries

    def cell(self, row: Row, key: str) -> str:
        return "\n".join(filter(None, map(row.at, self.columns.get(key, []))))

    def max_length(self, key: str) -> int | None:
        return getattr(self.model._meta.get_field(key), "max_length", None)

    def read_text(self, key: str, cell: str) -> str:
        """Return a cell as one line that fits the model's field of that name."""
        return cells.within(self.max_length(key), cells.one_line(cell), self.labels[key])

    def compare(self, item: Item, before: Values, wanted: Values) -> Change[Item]:
        """Return the change that gives `item`, whose values are `before`, the wanted ones."""
        wanted = {key: value for key, value in wanted.items() if key != "slug"}
        differences = [
            Difference(key, label, self.in_words(key, before[key]), self.in_words(key, wanted[key]))
            for key, label in self.labels.items()
            if item.pk and key in wanted and _differs(before[key], wanted[key])
        ]
        return Change(item, before | wanted, differences, is_new=not item.pk)

    def in_words(self, key: str, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, date):
            return f"{value.day} {value:%B %Y}"
        return (", ".join(value) if isinstance(value, list) else value) or "nothing"

    def _read_row(self, row: Row) -> Entry:
        entry = Entry(row, {})
        for key in self.columns:
            try:
                if (value := self._read_value(key, self.cell(row, key))) is not None:
                    entry.values[key] = value
            except Refusal as refusal:
                self.problems.append(entry.problem(refusal.detail))
        return entry

    def _read_value(self, key: str, cell: str) -> Any:
        cells.refuse_error_value(cell, self.labels[key])
        if key == "slug":
            return cells.slug(cell) if cell else None
        if key == "name" and not cells.one_line(cell):
            raise invalid("It has no name.")
        return self.read_cell(key, cell)

    def _checked_plan(self, previewed: str) -> Plan[Item]:
        plan = self.plan()
        if plan.problems:
            raise FaultyRows(plan.problems)
        self.reading.stop_for_questions()
        if previewed and plan.has_work and plan.fingerprint != previewed:
            detail = "Something has changed since the preview, so nothing was saved. Look again."
            raise Refusal("stale", detail)
        return plan

    def _log(self, plan: Plan[Item], user_id: int | None, who: str) -> None:
        new = {
            f"{self.noun.capitalize()}s": [change.item.name for change in plan.added],
            "Performers": plan.new_performers,
            "Sets": plan.new_sets,
        }
        added = [f"{label}: {', '.join(names)}" for label, names in new.items() if names]
        changed = [f"“{it.item}”, {part}" for it in plan.changed for part in it.differences]
        title = f"by importing {self.noun}s"
        _record(Deed.Kind.ADDED, title, added, user_id, who)
        _record(Deed.Kind.CHANGED, title, changed, user_id, who)


def _record(kind: Deed.Kind, title: str, details: list[str], user_id: int | None, who: str) -> None:
    if details:
        log.record(user_id=user_id, who=who, kind=kind, what="\n".join([title, *details]))


def is_sheet(file: NamedFile) -> bool:
    return file.path.suffix.lower() in _SHEET_SUFFIXES


def read_sheet_file(files: list[NamedFile], noun: str) -> bytes:
    """Return the file that was given as the spreadsheet, or the one inside it if it is a ZIP."""
    if files and not files[0].is_packed:
        return files[0].read(settings.FMSF_MAX_SHEET_BYTES + 1)
    if (data := read_sheet_among(files, noun)) is None:
        raise invalid("That is a ZIP with no spreadsheet in it. Save the list as CSV, or as .xlsx.")
    return data


def read_sheet_among(files: list[NamedFile], noun: str) -> bytes | None:
    """Return the spreadsheet among a ZIP's files. Of several, it is the one named for the noun."""
    sheets = list(filter(is_sheet, files))
    likely = [file for file in sheets if noun in file.path.name.lower()] or sheets
    if likely[1:]:
        names = ", ".join(file.name for file in likely[:5])
        raise invalid(f"There are several spreadsheets: {names}. Give the one with the {noun}s.")
    return likely[0].read(settings.FMSF_MAX_SHEET_BYTES + 1) if likely else None


def _differs(stored: Any, wanted: Any) -> bool:
    """Ignore what reading a cell tidies, such as the line ends that a browser's form stores."""
    if isinstance(stored, str):
        return wanted not in (stored, cells.paragraphs(stored), cells.one_line(stored))
    return bool(stored != wanted)
