"""Validate and store codes that the site did not mint: imported lists, and stage words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from binder.code_extraction import MAX_CODE_LENGTH, MIN_CODE_LENGTH, MIN_WORD_LENGTH
from binder.models.batches import Batch, Code
from binder.services.batches import insert_codes
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.spreadsheets.csv_files import check_accents
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Reading
from fmsf_site.core.spreadsheets.sheets import read_sheet
from fmsf_site.core.spreadsheets.statuses import MAX_STATUS_QUESTIONS, StatusFilter, decide_status
from fmsf_site.core.spreadsheets.tables import (
    Column,
    ColumnRole,
    Row,
    RowProblem,
    Shape,
    Table,
    choose_columns,
    shape_of,
    vocabulary,
)

MIN_SAFE_LENGTH = 9
"""The preview warns that shorter codes can be guessed."""

_SPENT_STATUSES = ["used", "redeemed", "spent", "claimed", "fully redeemed", "archived"]
_USED_HEADINGS = ["used", "redeemed", "claimed", "redemptions", "usage"]
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_NUMBER_OR_DATE = re.compile(
    rf"\d([.,]\d+)?e[+-]\d+|\d+[.,]0+|(\d\d?-)?{_MONTH}-\d{{2,4}}|\d\d?-{_MONTH}"
    r"|(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4})([ T][\d:]+)?",
    re.IGNORECASE,
)
_CODE_ROLE = ColumnRole("code", "Codes", "Which column has the codes?")

_DETAIL_WORDS = vocabulary("batch link url type currency once applies created added modified")
"""Headings that never say whether a code is good, or what it gives."""
_WORD = re.compile(r"(?:^|[ (])[A-Za-z][a-z]{2,}(?:[ ):]|$)")
_CODE_WORDS = vocabulary("code codes")
_VOUCHER_WORDS = vocabulary("voucher vouchers coupon coupons serial serials pin gutschein")
_OTHER_WORDS = vocabulary(
    "id zip postal currency country product item batch order sku phone tax campaign event "
    "type amount value description tag status date customer prefix"
)
_HEADING_WORDS = _CODE_WORDS | _VOUCHER_WORDS | vocabulary("number promo discount gift card name")


class CodeImportPreview(NamedTuple):
    spellings: list[str]
    problems: list[RowProblem]
    warnings: list[str]
    skipped: list[RowProblem]
    """Rows marked as void, expired or the like. They do not stop the import."""


def preview_codes(data: bytes, reading: Reading | None = None) -> CodeImportPreview:
    """Return what importing a file would add, and its problems. Saves nothing."""
    reading = reading or Reading()
    table = read_sheet(
        data,
        _HEADING_WORDS,
        max_rows=settings.FMSF_MAX_BATCH,
        reading=reading,
        fits=_has_code_column,
    )
    if not table.rows:
        return CodeImportPreview([], table.problems, table.warnings, [])
    if not (column := _choose_code_column(table, reading)):
        raise AmbiguousList(reading.questions)
    statuses = StatusFilter(
        table,
        reading,
        taken=[column],
        ended=_SPENT_STATUSES,
        negative=_USED_HEADINGS,
        details=_DETAIL_WORDS,
    )
    titles = _skipped_title_rows(table, column, reading)
    notes = check_accents(column.cells, reading) + table.warnings + statuses.warnings
    reading.stop_for_questions()

    rows, problems, skipped = [], table.problems, []
    for row in table.rows:
        if reason := statuses.skip_reason(row):
            skipped.append(RowProblem(row.number, row.at(column), f"It is marked {reason}."))
        elif row.number in titles:
            skipped.append(RowProblem(row.number, row.at(column), "You chose to skip it."))
        else:
            rows.append(row)
    notes += statuses.notes(rows, [column])
    spellings = {row.number: _clean_spelling(row.at(column)) for row in rows}
    texts = {number: codes.normalise(spelling) for number, spelling in spellings.items()}
    clashes = _clash_errors(list(texts.values()))
    first_rows: dict[str, int] = {}
    valid = []
    for row in rows:
        spelling, text = spellings[row.number], texts[row.number]
        cause = (
            _cell_error(row, column)
            or _length_error(spelling, MIN_CODE_LENGTH)
            or clashes.get(text)
        )
        if not cause and (first := first_rows.setdefault(text, row.number)) != row.number:
            cause = f"It reads the same as the code in row {first}."
        if cause:
            problems.append(RowProblem(row.number, row.at(column), cause))
        else:
            valid.append(spelling)
    return CodeImportPreview(valid, sorted(problems), notes + _length_warnings(valid), skipped)


@transaction.atomic
def import_codes(*, batch: Batch, spellings: Sequence[str]) -> None:
    """Store a previewed list in a new batch, all of it or none."""
    insert_codes(batch.pk, [(codes.normalise(spelling), spelling) for spelling in spellings])
    if batch.codes.count() != len(spellings):
        raise Refusal("exists", "Some of these codes have been added since the preview.")


def clean_stage_word(word: str) -> str:
    """Return the word as it will be shown, or raise a Refusal if it cannot be used."""
    spelling, text = _clean_spelling(word), codes.normalise(word)
    if cause := _length_error(spelling, MIN_WORD_LENGTH):
        raise invalid(cause)
    if cause := _clash_errors([text]).get(text):
        raise invalid(
            f"{cause} Start that one again, or add to the word, such as the faire's name."
        )
    return spelling


def _clean_spelling(written: str) -> str:
    # The CSV export puts # before a code that a spreadsheet would take for a number or a date.
    words = codes.strip_link(written).lstrip("#'").split()
    return "".join(filter(str.isprintable, " ".join(words)))


def _cell_error(row: Row, column: Column) -> str | None:
    if re.search(r"[\x00-\x1f]", row.at(column)):
        return "It has a line break, a tab or the like in it. Give each code a row of its own."
    if column.place in row.not_text or _NUMBER_OR_DATE.fullmatch(row.at(column)):
        return (
            "A spreadsheet seems to have turned it into a number or a date. Format the column "
            "as text and enter it again, or put # in front if it really is the code."
        )
    return None


def _length_error(spelling: str, min_length: int) -> str | None:
    length = len(codes.normalise(spelling))
    if length < min_length:
        return f"It has {length} letters and digits, and needs at least {min_length}."
    if max(length, len(spelling)) > MAX_CODE_LENGTH:
        return f"It is longer than {MAX_CODE_LENGTH} characters."
    return None


def _clash_errors(texts: list[str]) -> dict[str, str]:
    """Map each text that equals an existing code, or is one typo from it, to an error."""
    # Every minted code starts with a letter, which saves most of the search for a list of numbers.
    typed_by_code = {
        code: text for text in texts for code in codes.typo_corrections(text) if code[0].isalpha()
    }
    clashes = {}
    for code in _existing_codes(list(typed_by_code)):
        text = typed_by_code[code.text]
        clashes[text] = f"It is one slip away from the code {code}, of batch {code.batch_id}."
    for code in _existing_codes(texts):
        clashes[code.text] = f"It reads the same as {code}, which is in batch {code.batch_id}."
    return clashes


def _existing_codes(texts: list[str]) -> Iterable[Code]:
    for start in range(0, len(texts), 900):
        yield from Code.objects.filter(text__in=texts[start : start + 900])


def _length_warnings(spellings: list[str]) -> list[str]:
    lengths = {spelling: len(codes.normalise(spelling)) for spelling in spellings}
    if not lengths:
        return []
    warnings = []
    [(usual, count)] = Counter(lengths.values()).most_common(1)
    if len(lengths) / 2 < count < len(lengths):
        odd = [spelling for spelling, length in lengths.items() if length != usual]
        warnings.append(
            f"Most of the codes have {usual} letters and digits, but not {', '.join(odd[:5])}"
            f"{' and others' if odd[5:] else ''}. Check for a heading, or for lost zeros."
        )
    if usual < MIN_SAFE_LENGTH:
        warnings.append("Codes as short as these can be guessed, above all if they count upwards.")
    return warnings


def _choose_code_column(table: Table, reading: Reading) -> Column | None:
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


def _skipped_title_rows(table: Table, column: Column, reading: Reading) -> set[int]:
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


def _has_code_column(table: Table) -> bool:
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
