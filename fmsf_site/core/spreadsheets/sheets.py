"""Read a CSV file or a workbook into a `Table`, and write CSV."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice, zip_longest

from defusedcsv import csv as defused
from django.conf import settings

from fmsf_site.core.errors import invalid
from fmsf_site.core.sandbox import DamagedFile, LimitExceeded, run_sandboxed
from fmsf_site.core.spreadsheets import csv_files, workbooks
from fmsf_site.core.spreadsheets.headings import MAX_HEADING_ROW, continues_headings, find_headings
from fmsf_site.core.spreadsheets.import_choices import Decision, Reading
from fmsf_site.core.spreadsheets.tables import Column, Row, RowProblem, Table
from fmsf_site.core.spreadsheets.workbooks import BLANKS, Record
from fmsf_site.core.text import fold_text

CSV = "text/csv; charset=utf-8"
MAX_COLUMNS = 1000

_BYTES_PER_ROW = 200
_RULED_LINE = re.compile(r"(?:[-=:_ ]{3,})?")
_FOOTER = re.compile(
    r"(?:grand |sub ?)?totals?(?: \w+)?:?(?: ?\d+(?: \w+)?)?|\d+ (?:rows|records|results)"
    r"|(?:report )?(?:generated|exported|printed|downloaded)(?: on| by| at| from|:) ?.*"
    r"|end of (?:report|list|file)|page \d+(?: of \d+)?",
    re.IGNORECASE,
)
_TOO_WIDE = "It has more cells than there are headings. Put quotes around text with a comma."


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Return CSV that is safe for Excel: with a byte-order mark, and with formulas escaped."""
    text = io.StringIO()
    defused.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def read_sheet(
    data: bytes,
    heading_words: Collection[str],
    *,
    max_rows: int,
    reading: Reading | None = None,
    fits: Callable[[Table], bool] = lambda table: True,
    is_data: Callable[[Row], bool] = lambda row: False,
    keeps_errors: bool = False,
) -> Table:
    """Return a file's table. `fits` tells which sheets of a workbook may hold the list.

    A row that passes `is_data` is never left out as a footer or as more headings, even if it is
    about a card called "Total Chaos". With `keeps_errors`, a workbook's #REF! is read as that text,
    and not as an empty cell.

    Raises AmbiguousList if the user has to choose the sheet, or the row of headings.
    """
    reading = reading or Reading()
    max_bytes = min(settings.FMSF_MAX_SHEET_BYTES, max(2**20, max_rows * _BYTES_PER_ROW))
    if len(data) > max_bytes:
        raise invalid(f"That file is larger than {max_bytes // 2**20} MB.")
    row_limit, width = max_rows + 2 * MAX_HEADING_ROW, None
    if workbooks.is_workbook(data):
        records = _read_workbook(data, row_limit, max_bytes, keeps_errors)
        sheets = {name: _filled_rows(it, row_limit) for name, it in records.items()}
        rows = _choose_sheet(sheets, heading_words, reading, fits)
    elif "sheet" in reading.choices:
        raise invalid("That file is no workbook, so it has no sheets to choose from.")
    else:
        text = csv_files.decode(data, reading)
        rows = _filled_rows(csv_files.read_records(text), row_limit)
        width = _width_counter(text)
    table = _build_table(rows, heading_words, reading, width, is_data)
    reading.stop_for_questions()
    if not table.rows and not table.problems:
        raise invalid("That file has no rows to import.")
    if len(rows) == row_limit or len(table.rows) + len(table.problems) > max_rows:
        raise invalid(f"That file has more than {max_rows:,} rows.")
    if len(table.rows) * len(table.filled) > max_bytes:  # More cells than fit a CSV of that size.
        raise invalid("That list has too many columns for its length. Leave some out.")
    return table


def _width_counter(text: str) -> Callable[[Row], int]:
    """Return a function that counts a row's cells as written, with trailing empty ones."""
    return lambda row: next(len(it) for n, it in csv_files.read_records(text) if n == row.number)


def _read_workbook(
    data: bytes, count: int, max_bytes: int, keeps_errors: bool
) -> dict[str, list[Record]]:
    seconds = settings.FMSF_UNPACKING_TIME
    if max_bytes > 2**20:
        seconds = settings.FMSF_UNPACKING_TIME_FOR_CODES
    try:
        workbooks.check_declared_size(data, max_bytes)
        return run_sandboxed(
            workbooks.first_rows, data, count, max_bytes, keeps_errors, seconds=seconds
        )
    except (LimitExceeded, DamagedFile) as error:
        # The quoted words are calamine's.
        if isinstance(error, LimitExceeded) or "Cell limit exceeded" in str(error):
            raise invalid("That workbook is too large. Save the list alone, as CSV.") from None
        raise csv_files.unreadable_file() from error


def _choose_sheet(
    sheets: dict[str, list[Row]],
    heading_words: Collection[str],
    reading: Reading,
    fits: Callable[[Table], bool],
) -> list[Row]:
    likely = [name for name, rows in sheets.items() if rows]
    options = {name: f"{name} ({_preview_of(sheets[name][0])})" for name in likely}
    if (chosen := reading.choices.get("sheet")) is not None:
        likely = [name for name in likely if fold_text(name) == fold_text(chosen)][:1]
        if not likely:
            known = ", ".join(f'"{name}"' for name in options) or "none"
            raise invalid(f'No visible sheet with rows is called "{chosen[:60]}". It has {known}.')
    elif len(likely) > 1:
        tops = {
            n: _build_table(sheets[n][: 3 * MAX_HEADING_ROW], heading_words, Reading())
            for n in likely
        }
        likely = [name for name, top in tops.items() if top.rows and fits(top)] or likely
    if not likely:
        return []
    taken = None if likely[1:] else likely[0]
    reading.record(Decision("sheet", "Sheet", "Which sheet has the list?", options, taken))
    reading.stop_for_questions()
    return sheets[likely[0]]


def _filled_rows(records: Iterable[Record], count: int) -> list[Row]:
    """Return the first `count` rows, skipping blank ones and ruled lines such as "-----"."""
    rows = (_build_row(number, cells) for number, cells in records if any(it != "" for it in cells))
    filled = (row for row in rows if not all(map(_RULED_LINE.fullmatch, row.cells)))
    return list(islice(filled, count))


def _build_row(number: int, cells: Sequence[object]) -> Row:
    texts = list(map(_cell_text, cells))
    while texts and not texts[-1]:
        texts.pop()
    if len(texts) > MAX_COLUMNS:
        raise invalid(f"Row {number} has more than {MAX_COLUMNS:,} columns.")
    not_text = {index for index, cell in enumerate(cells) if not isinstance(cell, str)}
    return Row(number, texts, not_text)


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():  # A workbook has no other kind of number.
        return str(int(cell))
    text = str(cell).strip(BLANKS)
    if text[:1] == "'" and text[1:2] in tuple("@+-=|%"):  # Undo write_csv's formula escape.
        return text[1:].replace("\\|", "|")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _build_table(
    rows: list[Row],
    heading_words: Collection[str],
    reading: Reading,
    width: Callable[[Row], int] | None = None,
    is_data: Callable[[Row], bool] = lambda row: False,
) -> Table:
    """Split rows into titles, headings and data.

    With `width`, a row that is wider than the headings is a problem: a comma has split a cell.
    """
    table = Table([], [], [], [], [])
    heading: list[str] = []
    repeated, max_width = None, MAX_COLUMNS
    if rows and (place := _choose_headings(rows, heading_words, reading)) is not None:
        left_out, heading = rows[:place], rows[place].cells
        repeated, max_width = heading, width(rows[place]) if width else max_width
        if left_out:
            table.titles.extend(left_out)
            table.warnings.append(f"Left out, as titles above the headings: {_quoted(left_out)}.")
        rows = rows[place + 1 :]
        for _ in range(2):
            if (
                rows
                and continues_headings(rows[0], rows[1:], heading_words)
                and not is_data(rows[0])
            ):
                table.warnings.append(f"Taken for more headings: {_quoted(rows[:1])}.")
                heading, rows = _merge_headings(heading, rows[0].cells), rows[1:]
    if rows[1:] and _FOOTER.fullmatch(next(filter(None, rows[-1].cells))) and not is_data(rows[-1]):
        table.warnings.append(f"Left out, as a line under the list: {_quoted(rows[-1:])}.")
        rows = rows[:-1]

    cells = defaultdict[int, list[str]](list)
    for row in rows:
        if len(row.cells) > max_width:
            table.problems.append(RowProblem(row.number, str(row), _TOO_WIDE))
        elif row.cells != repeated:  # Pasting two lists together repeats the heading.
            table.rows.append(row)
            for index, cell in enumerate(row.cells):
                if cell:
                    cells[index].append(cell)
    headings = {index: text for index, text in enumerate(heading) if text}
    table.columns.extend(
        Column(index, headings.get(index, ""), cells[index])
        for index in sorted({*cells, *headings})
    )
    return table


def _choose_headings(rows: list[Row], words: Collection[str], reading: Reading) -> int | None:
    chosen = [reading.choices.get(key, "") for key in ("name", "email", "count")]
    place, is_sure = find_headings(rows, words, {*chosen, *"+".join(chosen).split("+")} - {"none"})
    places = {str(row.number): index for index, row in enumerate(rows[:MAX_HEADING_ROW])}
    options = {"none": "The list has no headings"}
    for number, index in places.items():
        options[number] = f"Row {number}: {_preview_of(rows[index])}"
    taken = None if not is_sure else "none" if place is None else str(rows[place].number)
    taken = reading.choices.get("headings", taken)
    if taken is not None and taken not in options:
        raise invalid(f"The headings have to be in one of the first {MAX_HEADING_ROW} filled rows.")
    reading.record(Decision("headings", "Headings", "Which row has the headings?", options, taken))
    return place if taken is None else places.get(taken)


def _merge_headings(upper: list[str], lower: list[str]) -> list[str]:
    """Join two rows of headings. An upper one may span several lower ones."""
    merged, spanning = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        spanning = top or spanning
        if bottom.startswith("{") or fold_text(bottom) in ("", "response", "open-ended response"):
            merged.append(top)
        else:
            merged.append(f"{spanning} {bottom}".strip())
    return merged


def _preview_of(row: Row) -> str:
    text = str(row)
    return f"{text[:35]}…" if text[36:] else text


def _quoted(rows: list[Row]) -> str:
    return "; ".join(" ".join(filter(None, row.cells))[:40] for row in rows)
