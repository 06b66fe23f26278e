"""Find the column of codes in an imported list."""

import re

from binder.code_extraction import MIN_CODE_LENGTH
from fmsf_site.core import codes
from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets.decisions import Reading
from fmsf_site.core.spreadsheets.statuses import MAX_STATUS_QUESTIONS, decide_status
from fmsf_site.core.spreadsheets.tables import (
    Column,
    ColumnRole,
    Shape,
    Table,
    choose_columns,
    shape_of,
    vocabulary,
)

_CODE_ROLE = ColumnRole("code", "Codes", "Which column has the codes?")

DETAIL_WORDS = vocabulary("batch link url type currency once applies created added modified")
"""Headings that never say whether a code is good, or what it gives."""
_WORD = re.compile(r"(?:^|[ (])[A-Za-z][a-z]{2,}(?:[ ):]|$)")
_CODE_WORDS = vocabulary("code codes")
_VOUCHER_WORDS = vocabulary("voucher vouchers coupon coupons serial serials pin gutschein")
_OTHER_WORDS = vocabulary(
    "id zip postal currency country product item batch order sku phone tax campaign event "
    "type amount value description tag status date customer prefix"
)
HEADING_WORDS = _CODE_WORDS | _VOUCHER_WORDS | vocabulary("number promo discount gift card name")


def choose_code_column(table: Table, reading: Reading) -> Column | None:
    """Return the column, or None if the user has to be asked."""
    shaped = [column for column in table.filled if _has_codes(column)]
    own = [column for column in table.filled if not column.words & _OTHER_WORDS]
    headed = [it for it in own if it.words & _CODE_WORDS]
    headed = headed or [it for it in own if it.words & _VOUCHER_WORDS]
    unnamed = [column for column in shaped if column in own]
    likely = [it for it in headed if it in shaped]
    if len(table.filled) == 1:
        likely = table.filled
    elif not likely:
        # Report bad codes under "Code" row by row, unless another column looks more like codes.
        likely = headed + unnamed if table.has_headings else shaped
    elif not likely[0].words & _CODE_WORDS:  # A serial number may stand beside the real code.
        likely += [column for column in unnamed if column not in likely]
    else:
        likely += [it for it in unnamed if it not in likely and it.words & {"pin", "secret"}]
    guess = likely if len(likely) == 1 else None
    chosen = choose_columns(table, reading, _CODE_ROLE, guess, [[it] for it in likely + shaped])
    if len(chosen) > 1:
        raise invalid("Choose one column of codes.")
    return chosen[0] if chosen else None


def skipped_title_rows(table: Table, column: Column, reading: Reading) -> set[int]:
    """Ask about words that stand among codes, and return the rows that the user has skipped."""
    if not _has_codes(column):
        return set()
    cells = {row.number: row.at(column) for row in table.rows}
    odd = [
        number
        for number, cell in cells.items()
        if _WORD.search(cell) and (" " in cell or not _looks_like_code(cell))
        if not cell.islower() or not re.search(r"\d", cell)
    ]
    if len(odd) > MAX_STATUS_QUESTIONS:  # So many must be codes in another format.
        return set()
    return {n for n in odd if not decide_status(reading, cells[n], f'The line "{cells[n][:60]}"')}


def has_code_column(table: Table) -> bool:
    return any(column.words & _CODE_WORDS or _has_codes(column) for column in table.filled)


def _has_codes(column: Column) -> bool:
    different = {cell for cell in column.sample if _looks_like_code(cell)}
    return len(different) * 2 > len(column.sample)


def _looks_like_code(cell: str) -> bool:
    cell = codes.strip_link(cell[:300])
    if shape_of(cell) in (Shape.EMAIL, Shape.DATE, Shape.MONEY, Shape.LINK):
        return False
    is_odd = cell.isupper() or (re.search(r"\d", cell) and not re.search(r"[a-z]{3} |\.\d", cell))
    return bool(is_odd) and len(codes.normalise(cell)) >= MIN_CODE_LENGTH
