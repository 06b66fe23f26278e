"""Read a sheet whose columns are known by their headings, in any order and spelling."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fmsf_site.core.spreadsheets.csv_files import check_accents
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.sheets import read_sheet
from fmsf_site.core.spreadsheets.tables import (
    Column,
    ColumnRole,
    Row,
    Table,
    choose_columns,
    vocabulary,
    words_of,
)

_SMALL_WORDS = vocabulary("a an the of s is optional required")


class Heading(NamedTuple):
    """A column that an import looks for."""

    key: str
    label: str
    """The heading that the manual and the export use."""
    synonyms: str = ""
    """Other headings for it, with commas between, the likeliest first."""
    is_required: bool = False
    is_list: bool = False
    """Whether several columns make one list, as "Performer 1" and "Performer 2" do."""

    @property
    def spellings(self) -> list[str]:
        return [self.label, *filter(None, self.synonyms.split(", "))]


def read_named_columns(
    data: bytes,
    headings: Sequence[Heading],
    reading: Reading,
    *,
    max_rows: int,
    is_data: Callable[[Row], bool],
) -> tuple[Table, dict[str, list[Column]]]:
    """Return the table, and the columns of each heading that it has, by key.

    Raises AmbiguousList if a required column is missing, or two columns have one heading.
    """
    required = [heading for heading in headings if heading.is_required]
    table = read_sheet(
        data,
        {word for it in headings for text in it.spellings for word in words_of(text)},
        max_rows=max_rows,
        reading=reading,
        fits=lambda table: all(_candidates(table, heading) for heading in required),
        is_data=is_data,
        keeps_errors=True,
    )
    found = {it.key: columns for it in headings if (columns := _choose(table, it, reading))}
    reading.stop_for_questions()
    used = {column for columns in found.values() for column in columns}
    table.warnings.extend(check_accents((it for column in used for it in column.cells), reading))
    if unused := [f'"{column}"' for column in table.filled if column not in used]:
        table.warnings.append(f"These columns are not imported: {', '.join(unused[:30])}.")
    return table, found


def _choose(table: Table, heading: Heading, reading: Reading) -> list[Column]:
    candidates = _candidates(table, heading)
    if candidates[1:]:
        question = f"Several columns could be {heading.label}. Which is it?"
    else:
        question = f"No column is headed {heading.label}. Which is it?"
    role = ColumnRole(heading.key, heading.label, question, "" if heading.is_required else "None")
    is_unclear = (candidates[1:] and not heading.is_list) or (
        heading.is_required and not candidates
    )
    offers = ([column] for column in candidates)
    return choose_columns(table, reading, role, None if is_unclear else candidates, offers)


def _candidates(table: Table, heading: Heading) -> list[Column]:
    """Return the columns with the likeliest spelling that any has. Filled ones come first."""
    for spelling in heading.spellings:
        wanted = _compact(words_of(spelling)) or spelling
        if same := [column for column in table.columns if _compact_heading(column) == wanted]:
            return [column for column in same if column.cells] or same[:1]
    return []


def _compact_heading(column: Column) -> str:
    """Leave out remarks in brackets, and read "#" as a word."""
    words = [word for word in dict.fromkeys(words_of(column.heading)) if word in column.words]
    return _compact([*words, "number"] if "#" in column.heading else words)


def _compact(words: list[str]) -> str:
    return "".join(word for word in words if word not in _SMALL_WORDS)
