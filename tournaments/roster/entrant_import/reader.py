"""Read entrants from a ticket shop's export, a form's answers, a spreadsheet or a pasted list."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.spreadsheets.csv_files import check_accents
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.sheets import read_sheet
from fmsf_site.core.spreadsheets.status_words import is_refund
from fmsf_site.core.spreadsheets.statuses import MAX_STATUS_QUESTIONS, StatusFilter, decide_status
from fmsf_site.core.spreadsheets.tables import Column, Row, RowProblem, Table, vocabulary
from fmsf_site.core.text import fold_text
from tournaments.roster.entrant_import import lines
from tournaments.roster.entrant_import.columns import (
    ADDRESS,
    HEADING_WORDS,
    NO_NAMES,
    EntrantColumns,
    choose_entrant_columns,
    ignored_people_columns,
    looks_like_people,
    name_in,
)
from tournaments.systems.validation import MAX_ENTRANTS

MAX_NAME_LENGTH = 100

_QUANTITY = vocabulary("quantity qty tickets")


class ListedEntrant(NamedTuple):
    row: int
    name: str
    email: str | None
    club: str


class EntrantList(NamedTuple):
    entrants: list[ListedEntrant]
    skipped: list[RowProblem]
    warnings: list[str]


def read_entrants(data: bytes, reading: Reading | None = None) -> EntrantList:
    """Return the entrants that an import would add, in the file's order.

    Raises AmbiguousList if the user has to choose between readings, or Refusal for no such list.
    """
    reading = reading or Reading()
    table = read_sheet(
        data, HEADING_WORDS, max_rows=MAX_ENTRANTS, reading=reading, fits=looks_like_people
    )
    if not table.rows:
        return EntrantList([], table.problems, table.warnings)
    columns = choose_entrant_columns(table, reading)
    others = ignored_people_columns(table, columns)
    statuses = StatusFilter(table, reading, taken=columns.about_people + others, replies=True)
    shown = columns.names + columns.fallback + columns.clubs
    accents = check_accents((cell for column in shown for cell in column.cells), reading)
    reading.stop_for_questions()
    written = {
        row.number: _raw_name(row, columns) for row in table.rows if not statuses.skip_reason(row)
    }
    skip_reasons = lines.lines_to_skip(table, written, reading)
    skip_reasons |= _later_cancellations(table, columns, statuses, reading)
    reading.stop_for_questions()
    if not any(_name(row, columns) for row in table.rows):
        raise invalid(NO_NAMES)

    skipped, warnings = table.problems, accents + table.warnings + statuses.warnings
    warnings += [f'The people under "{column}" are not added.' for column in others]
    refunds = _refunds(table, columns, statuses)
    entrants: dict[tuple[str, str | None], ListedEntrant] = {}
    first_rows: dict[str, int] = {}
    for row in table.rows:
        try:
            if row.number in skip_reasons:
                raise invalid(skip_reasons[row.number])
            _check_row(row, columns, statuses)
            entrant = _entrant(row, columns, warnings)
            name = fold_text(entrant.name)
            if refunds[name]:
                raise invalid(f"{entrant.name} has a refund in row {refunds[name].pop()}.")
            if (first := entrants.setdefault((name, entrant.email), entrant)) is not entrant:
                raise invalid(f"{entrant.name} is in row {first.row} already.")
        except Refusal as refusal:
            cells = filter(None, [_name(row, columns), row.first_of(columns.emails)])
            skipped.append(RowProblem(row.number, ", ".join(cells) or str(row), refusal.detail))
            continue
        if (namesake := first_rows.setdefault(name, row.number)) != row.number:
            warnings.append(
                f"Rows {namesake} and {row.number} both have {entrant.name}, with different "
                "e-mail addresses. They are taken for two people."
            )
    warnings += _doubt_warnings(table, columns, statuses, first_rows)
    added = {entrant.row for entrant in entrants.values()}
    warnings += statuses.notes([row for row in table.rows if row.number in added], columns.names)
    return EntrantList(list(entrants.values()), sorted(skipped), warnings)


def _name(row: Row, columns: EntrantColumns) -> str:
    return lines.without_status(_raw_name(row, columns))


def _raw_name(row: Row, columns: EntrantColumns) -> str:
    name = name_in(row, columns.names) or name_in(row, columns.fallback)
    return _tidy(lines.BULLET.sub("", name))


def _check_row(row: Row, columns: EntrantColumns, statuses: StatusFilter) -> None:
    """Raise a Refusal with the reason, if the row is to be skipped."""
    name = _name(row, columns)
    if not name:
        raise invalid("It has no name.")
    if len(name) > MAX_NAME_LENGTH:
        raise invalid(f"The name is longer than {MAX_NAME_LENGTH} characters.")
    if re.fullmatch(r"#\d+|n/a|tb[acd]|[-?]+|anonymous|info requested", name, re.IGNORECASE):
        raise invalid(f'"{name}" is no name.')
    if mark := statuses.skip_reason(row):
        raise invalid(f"{name} is marked {_tidy(mark)}.")
    if sum(len(ADDRESS.findall(row.at(column))) for column in columns.names) > 1:
        raise invalid("It has several people in it. Put each on a line of their own.")


def _entrant(row: Row, columns: EntrantColumns, warnings: list[str]) -> ListedEntrant:
    name = _name(row, columns)
    cells = [row.at(column) for column in columns.emails]
    email = next(filter(None, map(_valid_email, cells)), None)
    written = [row.at(it) for it in columns.emails if it not in columns.names]
    if any(written) and not email:
        warnings.append(f"Row {row.number}: {name} is added without the faulty e-mail address.")
    club = _tidy(row.first_of(columns.clubs))[:MAX_NAME_LENGTH]
    return ListedEntrant(row.number, name, email, club)


def _later_cancellations(
    table: Table, columns: EntrantColumns, statuses: StatusFilter, reading: Reading
) -> dict[int, str]:
    """Ask about people whose last row cancels an earlier one, and return the rows to skip."""
    rows = defaultdict[tuple[str, str], list[Row]](list)
    for row in table.rows:
        rows[fold_text(_name(row, columns)), fold_text(row.first_of(columns.emails))].append(row)
    changed = [
        (earlier, last, mark)
        for (name, _), (*earlier, last) in rows.items()
        if name and earlier and (mark := statuses.skip_reason(last))
        if not all(map(statuses.skip_reason, earlier))
        if not any(is_refund(last.at(column)) for column in _payment_columns(statuses))
    ]
    reasons: dict[int, str] = {}
    for earlier, last, mark in changed[:MAX_STATUS_QUESTIONS]:  # The rest get a note.
        name = _name(last, columns)
        if not decide_status(reading, name, f"The entrant {name}, later marked {_tidy(mark)},"):
            reason = f"{name} is marked {_tidy(mark)} in row {last.number}."
            reasons |= {row.number: reason for row in earlier}
    return reasons


def _payment_columns(statuses: StatusFilter) -> list[Column]:
    return [column for column in statuses.columns if not column.words & {"status", "state"}]


def _refunds(table: Table, columns: EntrantColumns, statuses: StatusFilter) -> dict[str, list[int]]:
    """Return, by name, the rows that refund the payment of another row."""
    refunds = defaultdict[str, list[int]](list)
    kinds = _payment_columns(statuses)
    for row in table.rows:
        if any(is_refund(row.at(column)) for column in kinds):
            refunds[fold_text(_name(row, columns))].append(row.number)
    return refunds


def _doubt_warnings(
    table: Table, columns: EntrantColumns, statuses: StatusFilter, added: dict[str, int]
) -> Iterator[str]:
    """Warn of people whom one row adds and another cancels, and of orders for several people."""
    counts = [column for column in table.filled if column.words & _QUANTITY]
    for row in table.rows:
        name = _name(row, columns)
        if (first := added.get(fold_text(name))) is None:
            continue
        if mark := statuses.skip_reason(row):
            yield f"{name} is added, though row {row.number} is marked {_tidy(mark)}."
        elif first == row.number and re.fullmatch(r"[2-9]|[1-9][0-9]", row.first_of(counts)):
            yield f"Row {first} has a quantity of {row.first_of(counts)}, and adds only {name}."


def _valid_email(written: str) -> str | None:
    if not (found := ADDRESS.search(_tidy(written))):
        return None
    try:
        validate_email(found[1])
    except ValidationError:
        return None
    return found[1].lower()


def _tidy(text: str) -> str:
    """Collapse whitespace and drop control characters. Joiners stay: some scripts need them."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in text if c in "\u200c\u200d" or unicodedata.category(c) not in ("Cc", "Cf"))
    return "".join(kept).strip()
