"""Recognize the lines of a typed list that are not just a name: titles, remarks and sentences."""

import re
from collections.abc import Iterator, Mapping

from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.status_words import (
    Meaning,
    is_cancellation,
    is_status,
    meaning_of,
    mentions_cancellation,
)
from fmsf_site.core.spreadsheets.statuses import MAX_STATUS_QUESTIONS, decide_status
from fmsf_site.core.spreadsheets.tables import Row, Table

BULLET = re.compile(r"^(?:\d+[.)](?:\s+|$|(?=[^\W\d]))|(?:[-*•] ?)?\[[ x]?\]\s+|[-*•\u2013]\s+)")

_ENTRANTS = re.compile(
    r"\b(?:sign[- ]?ups?|entrants|entries|players|roster|attendees|participants)\b", re.IGNORECASE
)
_REMARK = re.compile(r"(.+?)\s*(?:\(([^()]+)\)|\s[-\u2013\u2014]\s(.+))")
_MARKED_TITLE = re.compile(r"#+ .*|.*:")
_COUNTED = re.compile(r".* \(\d+\)")
_NO_PART_OF_A_NAME = re.compile(r"\s(?:and|&|/|x\d)(?:\s|$)|\+ ?\d|~|[!?\u274c]$|: ")
_NOT_COMING = (Meaning.NO, Meaning.OUT, Meaning.UNLIKELY)


def without_status(written: str) -> str:
    """Take a remark such as "(paid)" off a name."""
    name, remark = _split_remark(written)
    return (written if meaning_of(remark) is Meaning.UNKNOWN else name).rstrip(" ✓✔✅\ufe0f")


def lines_to_skip(table: Table, written: Mapping[int, str], reading: Reading) -> dict[int, str]:
    """Return the reason to skip each row that is no entrant. `written` has each row's name."""
    reasons = dict(_skipped_by_titles(table, written, reading))
    names = {number: name for number, name in written.items() if number not in reasons}
    odd = {}
    for number, text in names.items():
        name, remark = _split_remark(text)
        says = meaning_of(remark)
        # A club would have a capital.
        is_puzzling = says is Meaning.UNKNOWN and remark[:1].islower()
        is_doubtful = is_puzzling or says in (*_NOT_COMING, Meaning.LIKELY)
        if is_cancellation(remark):
            reasons[number] = f'{name} is marked "{remark}".'
        elif is_doubtful or _is_more_than_a_name(without_status(text)[:200]):
            odd[number] = text
    for number, text in odd.items():
        key, what = text, f'The line "{text[:60]}"'
        if len(odd) > MAX_STATUS_QUESTIONS:
            key, what = "odd lines", f'Lines such as "{odd[next(iter(odd))][:60]}"'
        if not decide_status(reading, key, what):
            reasons[number] = "You chose to skip it."
    return reasons


def _is_more_than_a_name(text: str) -> bool:
    """Whether a line has a symbol, a status or a sentence in it. "Wren of the Oak" has none."""
    is_small = [word.islower() for word in text.split()]
    has_a_tail = is_small[:2] == [False, False] and is_small[-1]
    is_sentence = has_a_tail or (sum(is_small) > 2 and len(is_small) > 4)
    return is_sentence or mentions_cancellation(text) or bool(_NO_PART_OF_A_NAME.search(text))


def _split_remark(written: str) -> tuple[str, str]:
    found = _REMARK.fullmatch(written[:200])
    return (found[1], found[2] or found[3]) if found else (written, "")


def _skipped_by_titles(
    table: Table, written: Mapping[int, str], reading: Reading
) -> Iterator[tuple[int, str]]:
    """Yield the row and reason for each title, and each row under one such as "Not coming:"."""
    rows = [*table.titles, *table.rows]
    has_full_names = sum(" " in name for name in written.values()) * 2 > len(written)
    skipped_under, before, asked = "", 0, 0
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        text = " ".join(row.cells[0].split())[:60] if len(row.cells) == 1 else ""
        says, is_first, is_after_gap = meaning_of(text), not before, row.number > before + 1
        before = row.number
        may_ask = asked < MAX_STATUS_QUESTIONS and row.number in written
        is_title = bool(
            _MARKED_TITLE.fullmatch(text)
            or (_COUNTED.fullmatch(text) and says is not Meaning.UNKNOWN)
            or ((is_first or is_after_gap or text.isupper()) and is_status(text))
            or (is_first and below and not table.has_headings and _is_over_a_list(text, below))
        )
        is_lone_word = has_full_names and text.isalpha()
        has_a_status = len(text) > 2 and meaning_of(without_status(text)) is not Meaning.UNKNOWN
        is_heading_like = is_lone_word or has_a_status or _ENTRANTS.search(text)
        may_be_title = (
            below
            and text
            and (_is_over_items(text, below) or ((is_first or is_after_gap) and is_heading_like))
        )
        if not is_title and may_ask and may_be_title:
            asked += 1
            is_title = not decide_status(reading, text, f'The line "{text}"')
        if not is_title:
            if skipped_under:
                yield row.number, f'It is listed under "{skipped_under}".'
            continue
        yield row.number, f'"{text}" is taken for a title.'
        skipped_under = text if says in _NOT_COMING else ""
        is_explained = says is not Meaning.UNKNOWN or is_first or _ENTRANTS.search(text)
        if not is_explained and may_ask and below:
            asked += 1
            are_coming = decide_status(reading, f"under {text}", f'Those under "{text}"')
            skipped_under = "" if are_coming else text


def _is_over_items(text: str, below: Row) -> bool:
    return bool(BULLET.match(below.cells[0]) and not BULLET.match(text))


def _is_over_a_list(text: str, below: Row) -> bool:
    return bool(text and (_is_over_items(text, below) or _ENTRANTS.search(text)))
