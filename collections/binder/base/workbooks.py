"""The first sheet of an Excel workbook. `sheets` runs this confined, so it uses no Django."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from binder.base.confining import Damaged, TooMuch

Record = tuple[int, Sequence[object]]
"""A row's number, and its cells."""

MOST_PARTS = 1000
MOST_COLUMNS = 50
MOST_GROWTH = 10
"""A workbook may unpack to this many times the size that its file may have."""

BLANKS = " \t\r\n\u00a0\u200b\ufeff"
_WORD_AS_FORMULA = re.compile(r"=(?![A-Z]{1,3}\d+$)[\w ]+")


def check_label(data: bytes, most_bytes: int) -> None:
    """Turns away, without unpacking it, a workbook that says itself that it is too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = [part.file_size for part in archive.infolist()]
    except Exception as error:
        raise Damaged from error
    if len(sizes) > MOST_PARTS or sum(sizes) > most_bytes * MOST_GROWTH:
        raise TooMuch


def first_rows(data: bytes, count: int, most_bytes: int) -> list[Record]:
    """So many of those that are not blank."""
    rows: list[Record] = []
    room = most_bytes * MOST_GROWTH
    for number, cells in _rows(data):
        # A long text is stored once, however many cells show it.
        if (room := room - sum(len(cell) for cell in cells if isinstance(cell, str))) < 0:
            raise TooMuch
        if filled := [place for place, cell in enumerate(cells) if _is_filled(cell)]:
            rows.append((number, cells[: filled[-1] + 1]))
        if len(rows) == count:
            break
    return rows


def _rows(data: bytes) -> Iterator[Record]:
    worked_out = _first_sheet(data, worked_out=True)  # Opened only for a formula.
    for number, cells in _first_sheet(data, worked_out=False):
        if any(map(_is_formula, cells)):
            values = next(row for place, row in worked_out if place == number)
            cells = list(map(_as_meant, cells, values))
        yield number, cells


def _first_sheet(data: bytes, *, worked_out: bool) -> Iterator[Record]:
    import openpyxl  # Slow to load, and the server itself never needs it.

    sheet = openpyxl.load_workbook(io.BytesIO(data), True, data_only=worked_out).worksheets[0]
    rows = enumerate(sheet.iter_rows(max_row=2**20, max_col=MOST_COLUMNS, values_only=True), 1)
    # One formatted cell at the foot of a sheet makes a million blank rows.
    yield from (row for row in rows if worked_out or row[1].count(None) < len(row[1]))


def _is_filled(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip(BLANKS))


def _is_formula(cell: object) -> bool:
    return cell.startswith("=") if isinstance(cell, str) else hasattr(cell, "ref")


def _as_meant(typed: object, value: object) -> object:
    """A name such as =Parry is taken for a formula, which then has no value."""
    is_word = isinstance(typed, str) and _WORD_AS_FORMULA.fullmatch(typed)
    return typed if is_word and value in (None, "#NAME?") else value
