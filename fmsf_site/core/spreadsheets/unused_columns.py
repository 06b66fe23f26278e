"""Decide whether a column that an import does not use might rule some rows out.

Most word lists here mark a column as harmless, so a missing word only costs a question.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from fmsf_site.core.spreadsheets.status_words import Meaning, is_zero, meaning_of
from fmsf_site.core.spreadsheets.tables import (
    FILLER_WORDS,
    Column,
    Row,
    Shape,
    vocabulary,
    words_of,
)
from fmsf_site.core.text import fold_text

MAX_CATEGORIES = 12
"""A column with more distinct values than this does not sort rows into categories."""
MAX_NOTES = 30

OTHER_TOPIC_WORDS = vocabulary(
    "marketing newsletter email mail sms subscription subscribed consent photo photos waiver terms "
    "policy membership gender dinner lunch feast meal diet dietary volunteer marital risk "
    "check checked checkin scanned tax insurance rules conduct parent guardian workshop"
)
OTHER_QUESTION_WORDS = vocabulary(
    "need deck shirt played experience own bring bringing borrow first new before member agree "
    "over under age primary guest guests host adult minor vegetarian vegan paid left handed "
    "beginner taxable gift requires shipping signed opt time"
)
_VAGUE_WORDS = vocabulary("first left new before")
_SIDE_QUESTION_WORDS = vocabulary("have we any require")
_SMALL_WORDS = FILLER_WORDS | vocabulary("i am m would like want as do doing attending coming")
_DETAIL_WORDS = vocabulary(
    "city state province country zip currency method source size level rating weapon hand sex "
    "pronouns grade school phone billing device created modified updated referred discount coupon "
    "hear favourite favorite middle prefix suffix"
)
_NOTE_WORDS = vocabulary("note notes comment comments remark remarks message memo anything")
_CATEGORY_WORDS = vocabulary(
    "item items lineitem product ticket role type event events tournament description activity "
    "activities signing registering entering"
)
_OCCASION_WORDS = vocabulary("event session slot day")
_TIME_WORDS = vocabulary("date start time")
_PRICE_BAND_WORDS = FILLER_WORDS | vocabulary(
    "adult child children kid kids youth teen student junior senior concession family member non "
    "early late bird earlybird regular standard general advance door online free paid price vip "
    "under over entry admission registration ticket fee player"
)
_PARTICIPATION_WORDS = vocabulary(
    "see join joining come play playing player there part still count compete competing competitor "
    "fight fighting fighter fencer participant entrant entry tournament spectator watch watching"
)
_DEADLINE_WORDS = vocabulary("expires expiry expiration until end ends")
_SIGN = re.compile(r"[^\w?-]{1,3}")
_COUNT_WORDS = vocabulary("quantity qty tickets places seats")


def may_exclude_people(column: Column, rows: list[Row], *, has_statuses: bool) -> bool:
    """Return whether the column sets some people apart as possibly not entering."""
    values = _distinct_values(column, rows)
    if len(values) < 2 or column.words & (OTHER_TOPIC_WORDS | _NOTE_WORDS):
        return False
    # In a heading as short as "First reserve", a word with many senses proves nothing.
    evidence = column.words if len(column.words) > 2 else column.words - _VAGUE_WORDS
    is_harmless = bool(evidence & (OTHER_QUESTION_WORDS | _DETAIL_WORDS))
    if _are_ticks(values):
        # Whoever has paid or said yes is coming, whatever else the form has asked them.
        is_aside = len(column.words) > 2 and (has_statuses or column.words & _SIDE_QUESTION_WORDS)
        return not is_harmless and (not is_aside or bool(column.words & _PARTICIPATION_WORDS))
    if column.words & _COUNT_WORDS:
        return any(map(is_zero, values))
    if "" in values and not is_harmless and any(map(_is_past_participle, column.words)):
        return True
    if column.words & _OCCASION_WORDS and column.words <= _OCCASION_WORDS | _TIME_WORDS:
        return len(values) <= MAX_CATEGORIES
    if column.share(Shape.TEXT) < 0.5 or len(values) > MAX_CATEGORIES:
        return False
    if column.words == {"type"} and all(meaning_of(value) is Meaning.IN for value in values):
        return False  # These are payment methods.
    words = [{*words_of(value), *re.findall(r"\b20\d\d\b", value)} for value in values if value]
    # Under "Item" or "I am a", the cell says what the whole row is.
    is_about_the_row = column.words & _CATEGORY_WORDS or (
        column.words and column.words <= _SMALL_WORDS
    )
    if is_about_the_row and not column.words & {"order", "payment", "card", "id", "sku"}:
        differences = set.union(*words) - set.intersection(*words)
        return not column.words & _DETAIL_WORDS and not differences <= _PRICE_BAND_WORDS
    taking_part = sum(bool(it & _PARTICIPATION_WORDS) for it in words)
    return not is_harmless and _has_few_values(column) and 0 < taking_part < len(words)


def may_exclude_items(column: Column, rows: list[Row], details: Collection[str]) -> bool:
    """Return whether it sets some cards or codes apart, by a mark, gap, zero, category or date."""
    values = _distinct_values(column, rows)
    is_harmless = column.words & _NOTE_WORDS.union(details) or column.words == {"type"}
    if len(values) < 2 or is_harmless or values.issubset(details):
        return False
    if column.words & _DEADLINE_WORDS:
        return True
    is_marked = "" in values or _are_ticks(values) or any(map(is_zero, values))
    return is_marked or (column.share(Shape.TEXT) >= 0.5 and _has_few_values(column))


def warnings_for(
    columns: Iterable[Column], rows: list[Row], named_by: list[Column]
) -> Iterator[str]:
    """Yield warnings that quote what only a person can judge: notes, and unknown categories."""
    for column in columns:
        if column.share(Shape.TEXT) < 0.5:
            continue
        if column.words & _NOTE_WORDS or not column.heading:
            noted = [row for row in rows if row.at(column)]
            for row in noted[:MAX_NOTES]:
                name = " ".join(dict.fromkeys(row.at(it)[:40] for it in named_by))
                yield f'Row {row.number}, {name}, is added with the note "{row.at(column)[:120]}".'
            if more := len(noted[MAX_NOTES:]):
                yield f'Look through the other {more:,} notes under "{column}" yourself.'
        elif len(values := _distinct_values(column, rows)) < 2:
            continue
        elif _has_few_values(column) and not column.words & (
            OTHER_TOPIC_WORDS | OTHER_QUESTION_WORDS | _DETAIL_WORDS | _CATEGORY_WORDS | {"status"}
        ):
            said = ", ".join(value[:30] for value in sorted(values) if value)
            yield f'Rows are added whatever they have under "{column}": {said}.'


def _distinct_values(column: Column, rows: list[Row]) -> set[str]:
    """Return the column's distinct values in these rows, including the empty one."""
    return set(map(fold_text, {row.at(column) for row in rows}))


def _has_few_values(column: Column) -> bool:
    return len(set(column.cells)) <= min(MAX_CATEGORIES, max(len(column.cells) - 1, 2))


def _are_ticks(values: set[str]) -> bool:
    """Return whether at least half of the values are a yes, a no or a tick mark."""
    filled = values - {""}
    if filled <= {"0", "1"}:
        return True
    marks = [
        it for it in filled if meaning_of(it) in (Meaning.YES, Meaning.NO) or _SIGN.fullmatch(it)
    ]
    is_lone_mark = len(filled) == 1 and len(min(filled)) <= 3 and not min(filled).isdigit()
    return is_lone_mark or len(marks) * 2 >= len(filled)


def _is_past_participle(word: str) -> bool:
    """Return whether a heading's word says that something happened, as "Scratched" does."""
    return len(word) > 4 and word.endswith("ed") and meaning_of(word) is not Meaning.IN
