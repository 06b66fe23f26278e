"""Read a workbook's visible sheets. This runs in the sandbox, so it must not import Django."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fmsf_site.core.sandbox import DamagedFile, LimitExceeded

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Record = tuple[int, Sequence[object]]
"""A row's number, and its cells."""

MAX_PARTS = 1000
MAX_GROWTH = 10
"""A workbook may unpack to this many times the size that its file may have."""

BLANKS = " \t\r\n\u00a0\u200b\ufeff"
_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_WORD_AS_FORMULA = re.compile(
    rb'<c( r="\w+")[^<>]*><f>(?![A-Z]{1,3}\d+<)([\w \x80-\xff]+)</f>'
    rb"(?:<v ?/>|<v>(?:#NAME\?)?</v>)?</c>"
)
_ERROR_CELL = re.compile(rb'(<c [^<>]*?) t="e"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def check_declared_size(data: bytes, max_bytes: int) -> None:
    """Raise LimitExceeded, without unpacking, if a zip's directory says that it is too large."""
    if not data.startswith(_ZIP):
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = [part.file_size for part in archive.infolist()]
    except Exception as error:
        raise DamagedFile from error
    if len(sizes) > MAX_PARTS or sum(sizes) > max_bytes * MAX_GROWTH:
        raise LimitExceeded


def first_rows(
    data: bytes, count: int, max_bytes: int, keeps_errors: bool = False
) -> dict[str, list[Record]]:
    """Return up to `count` filled rows of each visible sheet that has any, by the sheet's name."""
    # Only the sandbox needs it.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(_restore_text(data, keeps_errors)))
    sheets: dict[str, list[Record]] = {}
    budget = max_bytes * MAX_GROWTH
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible or sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        for number, cells in _filled_rows(book.get_sheet_by_name(sheet.name)):
            # The file's size is no bound: it stores a repeated text once, and no empty cells.
            budget -= len(cells) + sum(len(cell) for cell in cells if isinstance(cell, str))
            if budget < 0:
                raise LimitExceeded
            sheets.setdefault(sheet.name, []).append((number, cells))
            if len(sheets[sheet.name]) == count:
                break
    return sheets


def _filled_rows(sheet: "CalamineSheet") -> Iterator[Record]:
    top, left = sheet.start or (0, 0)
    for number, cells in enumerate(sheet.to_python(), top + 1):
        if filled := [place for place, cell in enumerate(cells) if str(cell).strip(BLANKS)]:
            yield number, [""] * left + cells[: filled[-1] + 1]


def _restore_text(data: bytes, keeps_errors: bool) -> bytes:
    """Turn a name such as =Parry back into text. Excel saves it as a formula with no value.

    With `keeps_errors`, do the same for #REF! and the like, which calamine reads as empty.
    """
    if not data.startswith(_ZIP):
        return data
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for part in old.infolist():
            with old.open(part) as opened:
                content = opened.read(part.file_size + 1)  # No more than its declared size.
            text = rb'<c\1 t="inlineStr"><is><t>=\2</t></is></c>'
            content = _WORD_AS_FORMULA.sub(text, content)
            if keeps_errors:
                content = _ERROR_CELL.sub(rb'\1 t="str"', content)
            new.writestr(part.filename, content)
    return copy.getvalue()
