"""Codes that the site did not mint: those printed elsewhere, and stage words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from binder import codes
from binder.code_extraction import MIN_CODE_LENGTH, SHORTEST_WORD
from binder.models.batches import Batch, Code
from binder.services import code_import_columns
from binder.services.batches import insert_codes
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.spreadsheets.choices import Reading, Unclear
from fmsf_site.core.spreadsheets.columns import Column, Problem, Row
from fmsf_site.core.spreadsheets.sheets import read_sheet
from fmsf_site.core.spreadsheets.statuses import Statuses
from fmsf_site.core.spreadsheets.text_files import check_accents

LONGEST = 64
HARD_TO_GUESS = 9

_SPENT = ["used", "redeemed", "spent", "claimed", "fully redeemed", "archived"]
_USED = ["used", "redeemed", "claimed", "redemptions", "usage"]
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_SPOILT_BY_A_SPREADSHEET = re.compile(
    rf"\d([.,]\d+)?e[+-]\d+|\d+[.,]0+|(\d\d?-)?{_MONTH}-\d{{2,4}}|\d\d?-{_MONTH}"
    r"|(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4})([ T][\d:]+)?",
    re.IGNORECASE,
)


class CodeList(NamedTuple):
    spellings: list[str]
    problems: list[Problem]
    warnings: list[str]
    skipped: list[Problem]
    """Rows that are marked as void, expired or the like. They do not stop the import."""


def preview_codes(data: bytes, reading: Reading | None = None) -> CodeList:
    """What importing a file would add, and what stands in its way. Changes nothing."""
    reading = reading or Reading()
    table = read_sheet(
        data,
        code_import_columns.HEADING_WORDS,
        most_rows=settings.FMSF_MAX_BATCH,
        reading=reading,
        fits=code_import_columns.fits,
    )
    if not table.rows:
        return CodeList([], table.problems, table.warnings, [])
    if not (column := code_import_columns.choose_codes(table, reading)):
        raise Unclear(reading.questions)
    statuses = Statuses(
        table,
        reading,
        taken=[column],
        ended=_SPENT,
        negative=_USED,
        details=code_import_columns.DETAILS,
    )
    titles = code_import_columns.titles(table, column, reading)
    notes = check_accents(column.cells, reading) + table.warnings + statuses.warnings
    reading.stop_for_questions()

    rows, problems, skipped = [], table.problems, []
    for row in table.rows:
        if mark := statuses.against(row):
            skipped.append(Problem(row.number, row.at(column), f"It is marked {mark}."))
        elif row.number in titles:
            skipped.append(Problem(row.number, row.at(column), "You chose to skip it."))
        else:
            rows.append(row)
    notes += statuses.notes(rows, [column])
    spellings = {row.number: _spelling(row.at(column)) for row in rows}
    texts = {number: codes.normalise(spelling) for number, spelling in spellings.items()}
    clashes = _clashes(texts.values())
    first_rows: dict[str, int] = {}
    good = []
    for row in rows:
        spelling, text = spellings[row.number], texts[row.number]
        cause = (
            _spoilt(row, column) or _badly_formed(spelling, MIN_CODE_LENGTH) or clashes.get(text)
        )
        if not cause and (first := first_rows.setdefault(text, row.number)) != row.number:
            cause = f"It reads the same as the code in row {first}."
        if cause:
            problems.append(Problem(row.number, row.at(column), cause))
        else:
            good.append(spelling)
    return CodeList(good, sorted(problems), notes + _warnings(good), skipped)


@transaction.atomic
def import_codes(*, batch: Batch, spellings: Sequence[str]) -> None:
    """Store a previewed list in a new batch, all of it or none."""
    insert_codes(batch, [(codes.normalise(spelling), spelling) for spelling in spellings])
    if batch.codes.count() != len(spellings):
        raise Refusal("exists", "Some of these codes have been added since the preview.")


def check_word(word: str) -> str:
    """The word as it will be shown."""
    spelling, text = _spelling(word), codes.normalise(word)
    if cause := _badly_formed(spelling, SHORTEST_WORD):
        raise invalid(cause)
    if cause := _clashes([text]).get(text):
        raise invalid(
            f"{cause} Start that one again, or add to the word, such as the faire's name."
        )
    return spelling


def _spelling(written: str) -> str:
    # An exported list marks codes with # where a spreadsheet would take them for something else.
    words = codes.out_of_its_link(written).lstrip("#'").split()
    return "".join(filter(str.isprintable, " ".join(words)))


def _spoilt(row: Row, column: Column) -> str | None:
    if re.search(r"[\x00-\x1f]", row.at(column)):
        return "It has a line break, a tab or the like in it. Give each code a row of its own."
    if column.place in row.not_text or _SPOILT_BY_A_SPREADSHEET.fullmatch(row.at(column)):
        return (
            "A spreadsheet seems to have turned it into a number or a date. Format the column "
            "as text and enter it again, or put # in front if it really is the code."
        )
    return None


def _badly_formed(spelling: str, shortest: int) -> str | None:
    length = len(codes.normalise(spelling))
    if length < shortest:
        return f"It has {length} letters and digits, and needs at least {shortest}."
    if max(length, len(spelling)) > LONGEST:
        return f"It is longer than {LONGEST} characters."
    return None


def _clashes(texts: Iterable[str]) -> dict[str, str]:
    """Why each of these that cannot be a new code cannot."""
    texts = list(texts)
    # Every minted code starts with a letter, which saves most of the search for a list of numbers.
    meant = {code: text for text in texts for code in codes.meant_by(text) if code[0].isalpha()}
    clashes = {
        meant[code.text]: f"It is one slip away from the code {code}, of batch {code.batch_id}."
        for code in _existing(list(meant))
    }
    for code in _existing(texts):
        clashes[code.text] = f"It reads the same as {code}, which is in batch {code.batch_id}."
    return clashes


def _existing(texts: list[str]) -> Iterable[Code]:
    for start in range(0, len(texts), 900):
        yield from Code.objects.filter(text__in=texts[start : start + 900])


def _warnings(spellings: list[str]) -> list[str]:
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
    if usual < HARD_TO_GUESS:
        warnings.append("Codes as short as these can be guessed, above all if they count upwards.")
    return warnings
