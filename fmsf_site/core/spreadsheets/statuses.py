"""Skip the rows that a list marks as refunded, declined, void and so on."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto

from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets.import_choices import Decision, Reading
from fmsf_site.core.spreadsheets.status_words import (
    Meaning,
    is_cancellation,
    is_cancellation_word,
    is_refund,
    is_zero,
    meaning_of,
    mentions_cancellation,
)
from fmsf_site.core.spreadsheets.tables import (
    FILLER_WORDS,
    Column,
    ColumnRole,
    Row,
    Shape,
    Table,
    ask_with_options,
    choose_columns,
    shape_of,
    vocabulary,
    words_of,
)
from fmsf_site.core.spreadsheets.unused_columns import (
    MAX_CATEGORIES,
    OTHER_QUESTION_WORDS,
    OTHER_TOPIC_WORDS,
    may_exclude_items,
    may_exclude_people,
    warnings_for,
)
from fmsf_site.core.text import fold_text

MAX_STATUS_QUESTIONS = 20
STATUS_KEY_PREFIX = "marked:"
"""Starts the key of a decision about one status, whose value is "add" or "skip"."""

_ROLE = ColumnRole(
    "status",
    "Statuses",
    "Does one of these columns say which rows to leave out?",
    "None: every row counts",
)

_STATUS_WORDS = vocabulary("status statut estado state outcome")
_REPLY_WORDS = vocabulary(
    "rsvp reply replied attending attend attendance coming going playing participating approved "
    "approval confirmed accepted valid active enabled zusage teilnahme"
)
_INVITATION = re.compile(
    r"\b(?:(?:will|can|are|is) your? (?:\w+ )?|(?:want|like|able|plan|planning) to )(?:be )?"
    r"(?:come|play|enter|join|compete|attend|(?:take|taking) part|there|make it)"
    r"(?: us| in)?(?:$| (?:on|at|this|the tournament|the event)\b)"
)
_NEGATIVE_WORDS = vocabulary(
    "cancelled canceled cancellation cancel refunded refund refunds void voided declined withdrawn "
    "dropped deleted revoked expired disabled storniert"
)
_NEGATIVE_QUALIFIERS = FILLER_WORDS | vocabulary(
    "at on date time utc amount total status state reason ticket order was has have been out "
    "attendee times count"
)
_AMOUNT_WORDS = vocabulary("total amount gross net sales collected paid")
_NULL_CELLS = vocabulary("none n/a na - null nil")
_NO_STATUS = (Meaning.YES, Meaning.NO, Meaning.UNKNOWN)
_SELF_EXPLAINING = (Meaning.OUT, Meaning.UNLIKELY, Meaning.LIKELY)
_DENIALS = (["no"], ["not"])
_NOTE_WORDS = vocabulary(
    "note notes comment comments remarks message description name title item product ticket type "
    "tier method"
)
_ANY_VALUE = "something"


class _ColumnType(Enum):
    """How a column's cells are interpreted."""

    STATUSES = auto()
    REPLIES = auto()
    """Like statuses, but an empty cell may be a no."""
    NEGATIVE = auto()
    """Headed like "Refunded", so that anything but a no rules the row out."""
    NOTES = auto()
    """Free text, where "cancelled" may be about anything."""
    OTHER_TOPIC = auto()
    """A declined newsletter is irrelevant, but a cancelled check-in may matter."""
    AMOUNTS = auto()
    CATEGORIES = auto()
    """Chosen by the user, who has to say what each value means."""
    MARKS = auto()
    """Chosen by the user, with so many values that only blanks and zeros are told apart."""


_CHOSEN_TYPES = (_ColumnType.CATEGORIES, _ColumnType.MARKS)


class StatusFilter:
    """Finds a table's status columns, and records any questions about them in `reading`.

    `taken` are columns that have another role. `ended` are extra words that rule a row out, and
    `negative` extra headings under which anything but a no does. `details` are headings that only
    describe a card or a code. Set `replies` for lists of people.
    """

    def __init__(
        self,
        table: Table,
        reading: Reading,
        *,
        taken: Collection[Column],
        ended: Collection[str] = (),
        negative: Collection[str] = (),
        details: Collection[str] = (),
        replies: bool = False,
    ) -> None:
        self._table, self._reading, self._ended = table, reading, frozenset(ended)
        self._details = details
        self._meanings: dict[tuple[Column, str], Meaning] = {}  # A cache, since most cells repeat.
        self._is_added: dict[str, bool] = {}
        self.warnings: list[str] = []
        self._candidates = [column for column in table.filled if column not in taken]
        negative = _NEGATIVE_WORDS.union(negative)
        self._types = {
            column: kind
            for column in self._candidates
            if (kind := self._column_type(column, negative, replies))
        }
        if any(map(_has_yes_replies, self._types)):
            # Beside the real replies, "Attendance" may say who is required.
            self._types = {
                it: kind
                for it, kind in self._types.items()
                if not _is_reply(it) or _has_answers(it)
            }
        self.columns = found = list(self._types)
        doubtful = [] if "status" in reading.choices else self._doubtful_columns(replies)
        self.columns = choose_columns(table, reading, _ROLE, found)
        self._types = {it: self._types.get(it) or _type_of_chosen(it) for it in self.columns}
        if doubtful:
            sure = [column for column in found if column not in doubtful]
            offers = {f"Yes: {column.with_examples}": [*sure, column] for column in doubtful}
            offers |= {"Yes: each of them": sure + doubtful} if doubtful[1:] else {}
            ask_with_options(reading, _ROLE, offers | {"No": sure})
        else:
            self._decide_unclear_statuses()

    def skip_reason(self, row: Row) -> str | None:
        """Return why the row is skipped, to follow "is marked", or None if it counts."""
        for column, cell, meaning in self._cell_meanings(row):
            key = self._key(column, cell, meaning)
            if meaning is Meaning.OUT or not self._is_added.get(key, True):
                is_plain = cell and meaning_of(cell) in _SELF_EXPLAINING
                return _quoted(cell) if is_plain else f'{_quoted(cell)} under "{column}"'
        return None

    def notes(self, rows: list[Row], named_by: list[Column]) -> list[str]:
        """Return warnings about what the added rows say in columns that were not understood."""
        unused = [it for it in self._candidates if self._types.get(it) in (None, _ColumnType.NOTES)]
        unused = [it for it in unused if it.words.isdisjoint(self._details)]
        return list(warnings_for(unused, rows, named_by))

    def _column_type(
        self, column: Column, negative: frozenset[str], replies: bool
    ) -> _ColumnType | None:
        if _is_negative(column, negative):
            return _ColumnType.NEGATIVE
        if column.words & OTHER_TOPIC_WORDS and "rsvp" not in column.words:
            return _ColumnType.OTHER_TOPIC if any(map(is_cancellation_word, column.cells)) else None
        if replies and _has_yes_replies(column):
            return _ColumnType.REPLIES
        if _has_status_heading(column) or _is_mostly_statuses(column):
            return _ColumnType.STATUSES
        if any(mentions_cancellation(it) or self._is_ended(it) for it in set(column.cells)):
            return _ColumnType.NOTES
        return _ColumnType.AMOUNTS if replies and _has_refunds(column) else None

    def _cell_meanings(self, row: Row) -> Iterator[tuple[Column, str, Meaning]]:
        is_partial = any(row.at(it)[:7].lower() == "partial" for it in self.columns)
        for column, kind in self._types.items():
            cell = row.at(column)
            if not cell:
                if kind in (_ColumnType.REPLIES, *_CHOSEN_TYPES):
                    yield column, cell, Meaning.UNKNOWN
            elif kind is _ColumnType.MARKS:
                yield column, "0" if is_zero(cell) else _ANY_VALUE, Meaning.UNKNOWN
            elif not (is_partial and kind is _ColumnType.NEGATIVE and shape_of(cell) != Shape.TEXT):
                if (column, cell) not in self._meanings:
                    self._meanings[column, cell] = self._cell_meaning(column, kind, cell)
                yield column, cell, self._meanings[column, cell]

    def _cell_meaning(self, column: Column, kind: _ColumnType, cell: str) -> Meaning:
        if status_key(cell) in self._reading.choices:  # The user's choice overrides the meaning.
            return Meaning.UNKNOWN
        meaning = Meaning.OUT if self._is_ended(cell) else meaning_of(cell)
        match kind:
            case _ColumnType.CATEGORIES:
                return Meaning.OUT if is_cancellation(cell) else Meaning.UNKNOWN
            case _ColumnType.AMOUNTS:
                return Meaning.OUT if is_refund(cell) else Meaning.IN
            case _ColumnType.OTHER_TOPIC:
                return Meaning.UNKNOWN if is_cancellation_word(cell) else Meaning.IN
            case _ColumnType.NEGATIVE:
                if meaning is Meaning.LIKELY:
                    return meaning
                is_nil = (
                    fold_text(cell) in _NULL_CELLS
                    or is_zero(cell)
                    or words_of(cell)[:1] in _DENIALS
                )
                is_fine = meaning is Meaning.IN and not column.words & {"refund", "cancellation"}
                return Meaning.IN if is_nil or is_fine or meaning is Meaning.NO else Meaning.OUT
            case _ColumnType.NOTES:
                if is_cancellation(cell) or self._is_ended(cell):
                    return Meaning.OUT
                return Meaning.UNKNOWN if mentions_cancellation(cell) else Meaning.IN
        if shape_of(cell) in (Shape.NUMBER, Shape.DATE) and not column.words & _STATUS_WORDS:
            return Meaning.OUT if is_zero(cell) else Meaning.IN
        return {Meaning.YES: Meaning.IN, Meaning.NO: Meaning.OUT}.get(meaning, meaning)

    def _is_ended(self, cell: str) -> bool:
        return fold_text(cell) in self._ended

    def _doubtful_columns(self, replies: bool) -> list[Column]:
        """Return the columns to ask about, as they might rule out a row that otherwise counts."""
        asked = [column for column in self.columns if replies and _is_reply(column)]
        refusals = {
            tuple(meaning_of(row.at(it)) in (Meaning.NO, Meaning.OUT) for row in self._table.rows)
            for it in asked
        }
        if len(refusals) > 1:  # The columns disagree, as for Saturday and Sunday.
            return asked
        rows = [row for row in self._table.rows if not self.skip_reason(row)]
        unused = [column for column in self._candidates if column not in self._types]
        if not replies:
            return [it for it in unused if may_exclude_items(it, rows, self._details)]
        types = self._types.values()
        has_statuses = _ColumnType.STATUSES in types or _ColumnType.REPLIES in types
        return [it for it in unused if may_exclude_people(it, rows, has_statuses=has_statuses)]

    def _decide_unclear_statuses(self) -> None:
        """Record one decision for each status that is neither clearly good nor clearly bad."""
        unclear: dict[str, tuple[Column, str, Meaning]] = {}
        for row in self._table.rows:
            cells = list(self._cell_meanings(row))
            if all(meaning is not Meaning.OUT for _, _, meaning in cells):
                for column, cell, meaning in cells:
                    if key := self._key(column, cell, meaning):
                        unclear.setdefault(key, (column, cell, meaning))
        if len(unclear) > MAX_STATUS_QUESTIONS:
            if "status" in self._reading.choices:
                raise invalid("That column has too many different cells to be one of statuses.")
            self._reading.decisions["status"].taken = None
            return
        for key, (column, cell, meaning) in unclear.items():
            is_shared = column.cells.count(cell) == len(self._table.rows)
            guess = {Meaning.LIKELY: "add", Meaning.UNLIKELY: "skip"}.get(meaning)
            marked = f"marked {_quoted(cell)}" if cell and cell != _ANY_VALUE else ""
            rows = f'Rows {marked or "with " + (cell or "nothing")} under "{column}"'
            guess = guess or ("add" if is_shared else None)
            self._is_added[key] = decide_status(self._reading, key, rows, guess)
            if guess and self._is_added[key]:
                self.warnings.append(f"{rows} are added.")

    def _key(self, column: Column, cell: str, meaning: Meaning) -> str:
        if meaning not in (Meaning.LIKELY, Meaning.UNLIKELY, Meaning.UNKNOWN):
            return ""
        # "Yes" may mean one thing here, and another in the next column.
        is_local = self._types[column] in _CHOSEN_TYPES and len(self.columns) > 1
        status = fold_text(cell)[:80] or "blank"
        return f"{status} in {column.key}" if is_local else status


def decide_status(reading: Reading, status: str, rows: str, guess: str | None = None) -> bool:
    """Return whether rows with a status are added. With no choice or `guess`, record a question."""
    key, options = status_key(status), {"add": "Add", "skip": "Skip"}
    taken = reading.choices.get(key, guess)
    question = f"Should {rows[0].lower()}{rows[1:]} be added?"
    reading.record(Decision(key, rows, question, options, taken if taken in options else None))
    return taken != "skip"


def status_key(status: str) -> str:
    return STATUS_KEY_PREFIX + (fold_text(status)[:100].strip() or "blank")


def _quoted(cell: str) -> str:
    return f'"{" ".join(cell.split())[:60]}"' if cell else "blank"


def _type_of_chosen(column: Column) -> _ColumnType:
    return _ColumnType.CATEGORIES if len(set(column.cells)) <= MAX_CATEGORIES else _ColumnType.MARKS


def _is_mostly_statuses(column: Column) -> bool:
    """Return whether its cells are statuses, whatever its heading says."""
    known = [
        cell
        for cell in column.sample
        if meaning_of(cell) not in _NO_STATUS and len(words_of(cell)) <= 2 and cell[2:]
    ]
    return len(known) * 2 >= len(column.sample) and not column.words & _NOTE_WORDS


def _has_refunds(column: Column) -> bool:
    is_amount = bool(column.words) and column.words <= _AMOUNT_WORDS
    return is_amount and 0 < sum(map(is_refund, column.cells)) < len(column.cells)


def _is_negative(column: Column, words: frozenset[str] = _NEGATIVE_WORDS) -> bool:
    """Return whether it is headed like "Refunded", so that anything but a no rules a row out."""
    if column.words & _REPLY_WORDS and column.words & {"not", "cannot", "cant", "unable"}:
        return len(column.words) <= 3
    return bool(column.words & words) and column.words <= words | _NEGATIVE_QUALIFIERS


def _is_reply(column: Column) -> bool:
    """Return whether its heading asks if somebody is coming."""
    if _is_negative(column) or column.share(Shape.DATE, Shape.EMAIL) >= 0.5:
        return False
    if _INVITATION.search(" ".join(words_of(column.heading))):
        return True
    is_asked = column.words & _REPLY_WORDS or column.words in ({"response"}, {"answer"})
    is_open = column.words & {"who", "how", "what", "which", "when", "why"}
    is_known = _has_answers(column)
    return bool(is_asked) and not column.words & OTHER_QUESTION_WORDS and (is_known or not is_open)


def _has_status_heading(column: Column) -> bool:
    """Return whether its heading promises statuses or replies. "State" may hold Ohio."""
    if column.words & _STATUS_WORDS and column.share(Shape.DATE) < 0.5:
        is_known = any(meaning_of(cell) not in _NO_STATUS and cell[2:] for cell in column.sample)
        return is_known or "state" not in column.words
    return _is_reply(column)


def _has_answers(column: Column) -> bool:
    return any(meaning_of(cell) is not Meaning.UNKNOWN or is_zero(cell) for cell in column.sample)


def _has_yes_replies(column: Column) -> bool:
    """Return whether some have replied yes in it, so that an empty cell may mean no."""
    meanings = map(meaning_of, column.sample)
    return _is_reply(column) and any(it in (Meaning.YES, Meaning.IN) for it in meanings)
