"""Lists as people keep them: CSV in any common encoding and dialect, or an Excel workbook."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from defusedcsv import csv as defused
from django.conf import settings

from binder.base import workbooks
from binder.base.confining import Damaged, TooMuch, confined
from binder.base.refusals import Refusal, invalid
from binder.base.words import folded
from binder.base.workbooks import BLANKS, Record

Headings = Mapping[str, Sequence[str]]
"""For each column, what its heading may say."""

CSV = "text/csv; charset=utf-8"

_SEPARATORS = ",;\t|"
_UNSAID = re.compile(r"\([^()]*\)|[-\s:*?]")
_TITLE_ROWS = 20
_BYTES_A_ROW = 200


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    not_text: set[str]
    """The columns in which a workbook holds a number or a date."""


class Problem(NamedTuple):
    row: int
    text: str
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}: {self.cause}"


class Sheet(NamedTuple):
    rows: list[Row]
    """Those under the headings, less blank ones."""
    problems: list[Problem]
    warnings: list[str]


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, for Excel, and with no cell that it would take for a formula."""
    text = io.StringIO()
    defused.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def read_sheet(data: bytes, headings: Headings, *, most_rows: int, unheaded: int = 1) -> Sheet:
    """A list without headings is taken to have the first `unheaded` columns, in their order."""
    most_bytes = min(settings.FMSF_MAX_SHEET_BYTES, max(2**20, most_rows * _BYTES_A_ROW))
    if len(data) > most_bytes:
        raise invalid(f"That file is larger than {most_bytes // 2**20} MB.")
    enough, is_workbook = most_rows + _TITLE_ROWS + 1, data.startswith(b"PK\3\4")
    records = _workbook(data, enough, most_bytes) if is_workbook else _csv(_decode(data), headings)
    filled = (record for record in records if any(map(_text, record[1])))
    body = list(islice(filled, enough))

    columns = {name: place for place, name in enumerate(list(headings)[:unheaded])}
    heading: list[str] = []
    warnings = []
    if (index := _find_heading(body[:_TITLE_ROWS], headings)) is not None:
        columns, heading = _columns(body[index][1], headings), list(map(_text, body[index][1]))
        if titles := [" ".join(filter(None, map(_text, cells)))[:40] for _, cells in body[:index]]:
            warnings.append(f"Left out, as titles above the headings: {'; '.join(titles)}.")
        body = body[index + 1 :]
    if not body:
        raise invalid("That file has no rows to import.")
    if len(body) > most_rows:
        raise invalid(f"That file has more than {most_rows:,} rows.")

    rows, problems = [], []
    for number, cells in body:
        texts = list(map(_text, cells))
        if any(texts[len(heading) or unheaded :]):
            problems.append(Problem(number, ", ".join(texts), _too_wide(headings, bool(heading))))
        elif texts != heading:  # Pasting two lists together repeats the heading.
            here = {name: cells[place] for name, place in columns.items() if place < len(cells)}
            not_text = {name for name, cell in here.items() if not isinstance(cell, str | None)}
            rows.append(Row(number, {name: _text(here.get(name)) for name in headings}, not_text))
    return Sheet(rows, problems, warnings)


def _find_heading(top: list[Record], headings: Headings) -> int | None:
    """The row that names most columns. Of two, the wider, since a title may read like a heading."""

    def fit(index: int) -> tuple[int, int]:
        cells = top[index][1]
        return len(_columns(cells, headings)), sum(bool(_text(cell)) for cell in cells)

    return max((index for index in range(len(top)) if fit(index)[0]), key=fit, default=None)


def _too_wide(headings: Headings, has_heading: bool) -> str:
    if has_heading:
        return "It has more cells than there are headings. Put quotes around text with a comma."
    return (
        f'It has several cells. Add a first row of headings, one of them "{next(iter(headings))}".'
    )


def _columns(cells: Sequence[object], headings: Headings) -> dict[str, int]:
    said = [_gist(_text(cell)) for cell in cells]
    return {
        name: said.index(found[0])
        for name, words in headings.items()
        if (found := [word for word in map(_gist, words) if word in said])
    }


@lru_cache(maxsize=1024)
def _gist(heading: str) -> str:
    """What `E-Mail (optional):` and `email` have in common."""
    return _UNSAID.sub("", folded(heading))


def _text(cell: object) -> str:
    text = "" if cell is None else str(cell).strip(BLANKS)
    if text[:1] == "'" and text[1:2] in tuple("@+-=|%"):  # As write_csv guards a formula.
        return text[1:].replace("\\|", "|")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding).rstrip("\x1a")
            if "\0" not in text and not text.startswith("%PDF"):
                return text
    raise _unreadable()


def _csv(text: str, headings: Headings) -> Iterator[Record]:
    def fit(separator: str) -> tuple[int, int]:
        top = list(islice(csv.reader(text[:10_000].splitlines(), delimiter=separator), _TITLE_ROWS))
        headed = max((len(_columns(cells, headings)) for cells in top), default=0)
        return headed, sum(len(cells) > 1 for cells in top)

    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=max(_SEPARATORS, key=fit), skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number > 1 or not text.lower().startswith("sep="):  # Excel's note of the separator.
                yield number, cells
    except csv.Error:
        detail = f"Row {number + 1} has a quote mark that is not closed, or is in the wrong place."
        raise invalid(detail) from None


def _workbook(data: bytes, count: int, most_bytes: int) -> list[Record]:
    seconds = settings.FMSF_UNPACKING_TIME
    if most_bytes > 2**20:
        seconds = settings.FMSF_UNPACKING_TIME_FOR_CODES
    try:
        workbooks.check_label(data, most_bytes)
        return confined(workbooks.first_rows, data, count, most_bytes, seconds=seconds)
    except TooMuch:
        raise invalid("That workbook is too large. Save the list alone, as CSV.") from None
    except Damaged as error:
        raise _unreadable() from error


def _unreadable() -> Refusal:
    return invalid("That file cannot be read as a list. Save it as CSV, or as an .xlsx workbook.")
