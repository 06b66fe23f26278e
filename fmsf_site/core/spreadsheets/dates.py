"""Read the days in a list, however they are spelt. 03/04/2027 is never guessed at."""

import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil import parser

from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.spreadsheets.import_choices import Decision, Reading
from fmsf_site.core.text import fold_text

ORDER_KEY = "dates"
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
YEARS = range(1990, 2100)

_WORDS = parser.parserinfo()
_EXCEL_EPOCH = date(1899, 12, 30)
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_WEEKDAY = re.compile(r"\(?\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|[a-z]*day)?\b[.,)]*")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]\.?m\.?)?|\d\d? ?[ap]\.?m\.?)"
    r" ?(?:[a-z]{1,4})?(?:[-+]\d\d:?\d\d)?$"
)
_NUMBERS = re.compile(r"(\d{1,4}) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{1,4})\.?")
_TO = r"(?: ?[-&] ?| (?:to|and|through|thru|until) )"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_RANGES = [
    (re.compile(pattern), first, last)
    for pattern, first, last in [
        (rf"([a-z]+\.?) ({_DAY}){_TO}({_DAY}),? (\d{{4}})", r"\1 \2 \4", r"\1 \3 \4"),
        (rf"({_DAY}){_TO}({_DAY}) ([a-z]+\.?),? (\d{{4}})", r"\1 \3 \4", r"\2 \3 \4"),
        (rf"([a-z]+\.? {_DAY}){_TO}([a-z]+\.? {_DAY}),? (\d{{4}})", r"\1 \3", r"\2 \3"),
        (rf"({_DAY} [a-z]+\.?){_TO}({_DAY} [a-z]+\.?),? (\d{{4}})", r"\1 \3", r"\2 \3"),
        (r"(.{6,}) (?:-|to|through|thru|until) (.{6,})", r"\1", r"\2"),
    ]
]


class Span(NamedTuple):
    first: date
    last: date | None
    """None if the row gives only one day."""


def read_spans(cells: Mapping[int, tuple[str, str]], reading: Reading) -> dict[int, Span | Refusal]:
    """Return each row's days, from its first and last day as written, by row number.

    A row that makes sense in only one order of day and month settles the order for the whole
    list. If none does and the order matters, `reading` gets a question.
    """
    readings = {
        order: {row: _try_span(*written, order) for row, written in cells.items()}
        for order in (DAY_FIRST, MONTH_FIRST)
    }
    good = {
        order: {row for row, span in spans.items() if isinstance(span, Span)}
        for order, spans in readings.items()
    }
    both = good[DAY_FIRST] & good[MONTH_FIRST]
    proofs = {order: sorted(rows - both) for order, rows in good.items()}
    unclear = sorted(row for row in both if readings[DAY_FIRST][row] != readings[MONTH_FIRST][row])
    if not unclear and not any(proofs.values()):
        return readings[DAY_FIRST]

    likeliest = max(proofs, key=lambda order: len(proofs[order]))
    chosen = reading.choices.get(ORDER_KEY)
    order = chosen if chosen in readings else likeliest
    example = (unclear or proofs[likeliest])[0]
    options = {
        name: f"{name.replace('-', ' ').capitalize()}: {_in_words(spans[example])}"
        for name, spans in readings.items()
    }
    taken = order if chosen in readings or proofs[likeliest] else None
    reading.record(Decision(ORDER_KEY, "Dates", _question(unclear, cells), options, taken))

    other = MONTH_FIRST if order == DAY_FIRST else DAY_FIRST
    why = f"row {proofs[order][0]} has" if proofs[order] else "the list is being read with"
    for row in proofs[other]:
        readings[order][row] = invalid(
            f"Its days ({' to '.join(filter(None, cells[row]))}) make sense only with the "
            f"{other.replace('-', ' ')}, but {why} the {order.replace('-', ' ')}."
        )
    return readings[order]


def _question(rows: list[int], cells: Mapping[int, tuple[str, str]]) -> str:
    if not rows:
        return ""
    others = ", ".join(map(str, rows[1:11])) + (" and more" if rows[11:] else "")
    also = f", as can row{'s' if rows[2:] else ''} {others}" if others else ""
    written = " to ".join(filter(None, cells[rows[0]]))
    return f"Row {rows[0]}: {written} can be read two ways{also}. Is the day or the month first?"


def _in_words(span: Span | Refusal) -> str:
    if isinstance(span, Refusal):
        return "no such days"
    return " to ".join(f"{day.day} {day:%B %Y}" for day in span if day)


def _try_span(first: str, last: str, order: str) -> Span | Refusal:
    try:
        return _span(first, last, order)
    except Refusal as refusal:
        return refusal


def _span(first: str, last: str, order: str) -> Span:
    if not first:
        raise invalid("It has no first day.")
    if not last:
        first, last = _split_range(first)
    span = Span(_day(first, order), _day(last, order) if last else None)
    if span.last and span.last < span.first:
        raise invalid(f"The last day, {last}, comes before the first, {first}.")
    return span


def _split_range(cell: str) -> tuple[str, str]:
    """Split "May 1-2, 2027" into two days. A single day comes back with an empty second."""
    for pattern, first, last in _RANGES:
        if found := pattern.fullmatch(_plain(cell)):
            return found.expand(first), found.expand(last)
    return cell, ""


def _plain(cell: str) -> str:
    return _DASHES.sub("-", fold_text(cell[:100]))


def _day(cell: str, order: str) -> date:
    text, quoted = _plain(cell), f'"{cell[:40]}"'
    weekday = _WEEKDAY.search(text)
    text = _TIME.sub("", _WEEKDAY.sub("", text).replace("the ", "").strip(" ,"))
    try:
        day = _from_words(text) if re.search("[a-z]", text) else _from_numbers(text, order)
    except (ValueError, OverflowError):
        detail = f"{quoted} is not a date. Give its day, month and year, such as 1 May 2027."
        raise invalid(detail) from None
    if day.year not in YEARS:
        raise invalid(f"{quoted} is in the year {day.year}, which looks mistyped.")
    if weekday and _WORDS.weekday(weekday[1]) != day.weekday():
        raise invalid(f"{quoted} has the wrong weekday: that day is a {day:%A}.")
    return day


def _from_numbers(text: str, order: str) -> date:
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):  # A date cell that has lost its format.
        return _EXCEL_EPOCH + timedelta(days=int(text[:5]))
    if not (found := _NUMBERS.fullmatch(text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text)):
        raise ValueError(text)
    one, two, three = map(int, found.groups())
    if len(found[1]) == 4:
        return date(one, two, three)
    if len(found[3]) not in (2, 4):
        raise ValueError(text)
    year = three if len(found[3]) == 4 else 2000 + three
    return date(year, two, one) if order == DAY_FIRST else date(year, one, two)


def _from_words(text: str) -> date:
    """Read a date that names its month. dateutil fills gaps from a default, so try two."""
    if len(re.findall(r"\d+", text)) != 2:
        raise ValueError(text)
    one, other = (
        parser.parse(text, default=datetime.fromisoformat(default), ignoretz=True).date()
        for default in ("2000-01-01", "2004-03-02")
    )
    if one != other:
        raise ValueError(text)
    return one
