"""A list as a table of rows and columns, and the choice of a column for each purpose."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets.import_choices import Decision, Reading
from fmsf_site.core.text import fold_accents, fold_text

_SAMPLE_SIZE = 300
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


FILLER_WORDS = vocabulary(
    "a an the of for and or is are s your you my our what whats please enter optional required "
    "full here be will to in this response answer question q field text de du votre ihr dein"
)
"""Words that add nothing to a heading."""


class Shape(Enum):
    """What a cell looks like. The first pattern that matches wins."""

    EMAIL = r"(?:mailto:)?<?[^\s@]+@[^\s@.]+\.[^\s@]+"
    NUMBER = r"[-+]?\d+(?:[.,]\d+)?|[x\u00d7] ?\d{1,3}|\d{1,3} ?[x\u00d7]"
    DATE = (
        r"(?:[a-z]{3,9},? )?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d"
        rf"|\d\d?(?:st|nd|rd|th)?[- ]{_MONTH}[- ,]+\d\d|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?,? \d\d).*"
    )
    MONEY = r"[-(]?(?:[$€£¥]|usd|eur|gbp) ?-?[\d., ]+\)?|-?[\d., ]+(?:[$€£¥%]|usd|eur|gbp)"
    PHONE = r"[+(]?\d[\d ()./-]{6,}"
    LINK = r"https?://\S+"
    REFERENCE = r"#[a-z-]*\d[\w-]*|(?=\S*\d\S*\d\S*\d|\S*\d[a-z]+\d|[a-z]{1,4}[-_]\d)[\w.-]+"
    TEXT = r".*"


_SHAPES = {shape: re.compile(shape.value, re.IGNORECASE | re.DOTALL) for shape in Shape}


def shape_of(cell: str) -> Shape:
    return next(shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(cell[:100]))


def words_of(text: str) -> list[str]:
    """Split "firstName", "E-Mail" or "Name2" into plain lower-case words."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|ID)", " ", text[:200])
    text = re.sub(r"\be[- ]mail", "email", fold_accents(text)).replace("n't", "nt")
    return re.findall(r"[^\W\d_]+", text)


class Row(NamedTuple):
    number: int
    cells: list[str]
    not_text: set[int]
    """The indexes of the cells that a workbook stores as numbers or dates."""

    def at(self, column: "Column") -> str:
        return self.cells[column.place] if column.place < len(self.cells) else ""

    def first_of(self, columns: Iterable["Column"]) -> str:
        """Return the first filled cell among these columns, or ""."""
        return next(filter(None, map(self.at, columns)), "")

    def __str__(self) -> str:
        return ", ".join(filter(None, self.cells))


class RowProblem(NamedTuple):
    row: int
    text: str
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}: {self.cause}"


@dataclass(eq=False)
class Column:
    place: int
    """The column's index in each row."""
    heading: str
    cells: list[str]
    """The cells that are not empty."""

    @cached_property
    def key(self) -> str:
        """The column's name in a spreadsheet, such as "column C"."""
        letters, rest = "", self.place + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"column {letters}"

    @cached_property
    def words(self) -> frozenset[str]:
        """The heading's words, without remarks in brackets. "(First)" and the like are kept."""
        remark = (
            r"\((?!(?:first|last|given|family|middle|prefix|suffix|billing|shipping)\b)[^()]*\)"
        )
        bare = re.sub(remark, " ", self.heading, flags=re.IGNORECASE)
        return frozenset(words_of(bare) or words_of(self.heading))

    @property
    def sample(self) -> list[str]:
        return self.cells[:: len(self.cells) // _SAMPLE_SIZE + 1]

    @cached_property
    def _shapes(self) -> Counter[Shape]:
        return Counter(map(shape_of, self.sample))

    def share(self, *shapes: Shape) -> float:
        """Return the fraction of filled cells that have one of these shapes."""
        return sum(self._shapes[shape] for shape in shapes) / (self._shapes.total() or 1)

    @property
    def is_repetitive(self) -> bool:
        return len(set(self.cells)) * 2 <= len(self.cells)

    @property
    def with_examples(self) -> str:
        examples = list(dict.fromkeys(cell[:30] for cell in self.cells[:20]))
        return f"{self} ({', '.join(examples[:2])}{'…' if examples[2:] else ''})"

    def __str__(self) -> str:
        return " ".join(self.heading.split())[:60] or self.key.replace("c", "C", 1)


class Table(NamedTuple):
    columns: list[Column]
    rows: list[Row]
    """The rows under the headings, without blank ones."""
    problems: list[RowProblem]
    warnings: list[str]
    titles: list[Row]
    """The rows above the headings."""

    @property
    def filled(self) -> list[Column]:
        return [column for column in self.columns if column.cells]

    @property
    def has_headings(self) -> bool:
        return any(column.heading for column in self.columns)


class ColumnRole(NamedTuple):
    """A purpose for which an import needs a column, such as names or counts."""

    key: str
    label: str
    question: str
    without: str = ""
    """The label for choosing no column, if that is allowed."""


def choose_columns(
    table: Table,
    reading: Reading,
    role: ColumnRole,
    guess: Sequence[Column] | None,
    offers: Iterable[Sequence[Column]] = (),
) -> list[Column]:
    """Return the user's columns for a role, or else `guess`. With neither, record a question.

    `offers` are the likely choices, which are listed first, and may have several columns each.
    """
    chosen = reading.choices.get(role.key)
    taken = guess if chosen is None else _find_columns(table, chosen, role)
    groups = [*offers, taken or [], *([column] for column in table.filled)]
    options = {_option_value(group): _option_label(group) for group in groups if group}
    if role.without:
        options["none"] = role.without
    value = None if taken is None else _option_value(taken)
    reading.record(Decision(role.key, role.label, role.question, options, value))
    return list(taken or [])


def ask_with_options(
    reading: Reading, role: ColumnRole, offers: Mapping[str, Sequence[Column]]
) -> None:
    """Record a question about a role, with only these choices, keyed by label."""
    options = {_option_value(columns): label for label, columns in offers.items()}
    reading.record(Decision(role.key, role.label, role.question, options, None))


def _find_columns(table: Table, chosen: str, role: ColumnRole) -> list[Column]:
    """Find the columns that a choice names: by heading or as "column C", several joined by +."""
    by_name = {fold_text(column.key): column for column in table.columns}
    for column in [*table.columns[::-1], *table.filled[::-1]]:
        by_name[fold_text(column.heading)] = column
    by_name.pop("", None)
    if fold_text(chosen) in by_name:
        return [by_name[fold_text(chosen)]]
    if role.without and fold_text(chosen) in ("", "none"):
        return []
    try:
        return list(dict.fromkeys(by_name[fold_text(part)] for part in chosen.split("+")))
    except KeyError:
        known = ", ".join(f'"{column}"' for column in table.filled[:60])
        raise invalid(f'That list has no column "{chosen[:60]}". It has {known}.') from None


def _option_value(columns: Sequence[Column]) -> str:
    return "+".join(column.key for column in columns) or "none"


def _option_label(columns: Sequence[Column]) -> str:
    return " + ".join(map(str, columns)) if columns[1:] else columns[0].with_examples
