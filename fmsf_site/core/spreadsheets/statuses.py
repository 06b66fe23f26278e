"""The rows of a list that its statuses or replies rule out: refunded, declined, void and so on."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto

from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets import unread_columns
from fmsf_site.core.spreadsheets.choices import Decision, Reading
from fmsf_site.core.spreadsheets.columns import (
    FILLER,
    Column,
    Role,
    Row,
    Shape,
    Table,
    choose_columns,
    offer_only,
    shape_of,
    vocabulary,
    words_of,
)
from fmsf_site.core.spreadsheets.status_words import (
    Says,
    is_called_off,
    is_plainly_ended,
    is_refund,
    is_zero,
    meaning,
    mentions_an_end,
)
from fmsf_site.core.spreadsheets.unread_columns import MAX_KINDS, OTHER_MATTERS, OTHER_QUESTIONS
from fmsf_site.core.text import folded

MAX_STATUS_QUESTIONS = 20
MARKED = "marked:"
"""Begins the key of a decision about one status, which is "add" or "skip"."""

_ROLE = Role(
    "status",
    "Statuses",
    "Does one of these columns say which rows to leave out?",
    "None: every row counts",
)

_STATUS = vocabulary("status statut estado state outcome")
_REPLY = vocabulary(
    "rsvp reply replied attending attend attendance coming going playing participating approved "
    "approval confirmed accepted valid active enabled zusage teilnahme"
)
_INVITATION = re.compile(
    r"\b(?:(?:will|can|are|is) your? (?:\w+ )?|(?:want|like|able|plan|planning) to )(?:be )?"
    r"(?:come|play|enter|join|compete|attend|(?:take|taking) part|there|make it)"
    r"(?: us| in)?(?:$| (?:on|at|this|the tournament|the event)\b)"
)
_NEGATIVE = vocabulary(
    "cancelled canceled cancellation cancel refunded refund refunds void voided declined withdrawn "
    "dropped deleted revoked expired disabled storniert"
)
_WITH_NEGATIVE = FILLER | vocabulary(
    "at on date time utc amount total status state reason ticket order was has have been out "
    "attendee times count"
)
_AMOUNT = vocabulary("total amount gross net sales collected paid")
_NOTHING = vocabulary("none n/a na - null nil")
_NO_STATUS = (Says.YES, Says.NO, Says.UNKNOWN)
_DENIALS = (["no"], ["not"])
_NOTES = vocabulary(
    "note notes comment comments remarks message description name title item product ticket type "
    "tier method"
)
_ANYTHING = "something"


class _Way(Enum):
    """How a column is read."""

    STATUSES = auto()
    REPLIES = auto()
    """Like statuses, but an empty cell may be a no."""
    NEGATIVE = auto()
    """Headed like "Refunded", so that anything but a no rules the row out."""
    NOTES = auto()
    """Where "cancelled" may be about anything."""
    ASIDE = auto()
    """A declined newsletter is nothing to us, but a cancelled check-in may be."""
    AMOUNTS = auto()
    KINDS = auto()
    """Chosen by the user, who has to say what each cell means."""
    MARKS = auto()
    """The same, with so many different cells that only an empty one or a nought stands out."""


class Statuses:
    """Read a table's columns of statuses, and record in `reading` what has to be asked.

    `taken` are the columns that mean something else. `ended` are more words that rule a row out,
    and `negative` more headings under which anything but a no does. `details` are headings
    that only describe a card or a code. `replies` is for lists of people.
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
        self._said: dict[tuple[Column, str], Says] = {}  # Most cells are said many times over.
        self._is_added: dict[str, bool] = {}
        self.warnings: list[str] = []
        self._free = [column for column in table.filled if column not in taken]
        negative = _NEGATIVE.union(negative)
        self._ways = {
            column: way for column in self._free if (way := self._way(column, negative, replies))
        }
        if any(map(_has_ayes, self._ways)):
            # Beside the real replies, "Attendance" may say who is required.
            self._ways = {
                it: way for it, way in self._ways.items() if not _is_reply(it) or _has_answers(it)
            }
        self.columns = found = list(self._ways)
        doubtful = [] if "status" in reading.choices else self._doubtful(replies)
        self.columns = choose_columns(table, reading, _ROLE, found)
        self._ways = {it: self._ways.get(it) or _chosen_way(it) for it in self.columns}
        if doubtful:
            sure = [column for column in found if column not in doubtful]
            offers = {f"Yes: {column.with_examples}": [*sure, column] for column in doubtful}
            offers |= {"Yes: each of them": sure + doubtful} if doubtful[1:] else {}
            offer_only(reading, _ROLE, offers | {"No": sure})
        else:
            self._settle_unclear()

    def against(self, row: Row) -> str | None:
        """Return what rules the row out, to follow "is marked", or None if it counts."""
        for column, cell, says in self._verdicts(row):
            if says is Says.OUT or not self._is_added.get(self._key(column, cell, says), True):
                is_plain = cell and meaning(cell) in (Says.OUT, Says.UNLIKELY, Says.LIKELY)
                return _shown(cell) if is_plain else f'{_shown(cell)} under "{column}"'
        return None

    def notes(self, rows: list[Row], named_by: list[Column]) -> list[str]:
        """Point out what the rows that are added say in columns that were not understood."""
        unread = [it for it in self._free if self._ways.get(it) in (None, _Way.NOTES)]
        unread = [it for it in unread if it.words.isdisjoint(self._details)]
        return list(unread_columns.notes_on(unread, rows, named_by))

    def _way(self, column: Column, negative: frozenset[str], replies: bool) -> _Way | None:
        if _is_negative(column, negative):
            return _Way.NEGATIVE
        if column.words & OTHER_MATTERS and "rsvp" not in column.words:
            return _Way.ASIDE if any(map(is_called_off, column.cells)) else None
        if replies and _has_ayes(column):
            return _Way.REPLIES
        if _is_headed(column) or _is_mostly_statuses(column):
            return _Way.STATUSES
        if any(mentions_an_end(it) or folded(it) in self._ended for it in set(column.cells)):
            return _Way.NOTES
        return _Way.AMOUNTS if replies and _has_repayments(column) else None

    def _verdicts(self, row: Row) -> Iterator[tuple[Column, str, Says]]:
        is_partial = any(row.at(it)[:7].lower() == "partial" for it in self.columns)
        for column, way in self._ways.items():
            cell = row.at(column)
            if not cell:
                if way in (_Way.REPLIES, _Way.KINDS, _Way.MARKS):
                    yield column, cell, Says.UNKNOWN
            elif way is _Way.MARKS:
                yield column, "0" if is_zero(cell) else _ANYTHING, Says.UNKNOWN
            elif not (is_partial and way is _Way.NEGATIVE and shape_of(cell) != Shape.TEXT):
                if (column, cell) not in self._said:
                    self._said[column, cell] = self._verdict(column, way, cell)
                yield column, cell, self._said[column, cell]

    def _verdict(self, column: Column, way: _Way, cell: str) -> Says:
        if status_key(cell) in self._reading.choices:  # The user has the last word.
            return Says.UNKNOWN
        says = Says.OUT if folded(cell) in self._ended else meaning(cell)
        match way:
            case _Way.KINDS:
                return Says.OUT if is_plainly_ended(cell) else Says.UNKNOWN
            case _Way.AMOUNTS:
                return Says.OUT if is_refund(cell) else Says.IN
            case _Way.ASIDE:
                return Says.UNKNOWN if is_called_off(cell) else Says.IN
            case _Way.NEGATIVE:
                if says is Says.LIKELY:
                    return says
                is_nil = folded(cell) in _NOTHING or is_zero(cell) or words_of(cell)[:1] in _DENIALS
                is_fine = says is Says.IN and not column.words & {"refund", "cancellation"}
                return Says.IN if is_nil or is_fine or says is Says.NO else Says.OUT
            case _Way.NOTES:
                if is_plainly_ended(cell) or folded(cell) in self._ended:
                    return Says.OUT
                return Says.UNKNOWN if mentions_an_end(cell) else Says.IN
        if shape_of(cell) in (Shape.NUMBER, Shape.DATE) and not column.words & _STATUS:
            return Says.OUT if is_zero(cell) else Says.IN
        return {Says.YES: Says.IN, Says.NO: Says.OUT}.get(says, says)

    def _doubtful(self, replies: bool) -> list[Column]:
        """Return the columns that may, or may not, rule out a row that would otherwise count."""
        asked = [column for column in self.columns if replies and _is_reply(column)]
        refusals = {
            tuple(meaning(row.at(column)) in (Says.NO, Says.OUT) for row in self._table.rows)
            for column in asked
        }
        if len(refusals) > 1:  # Saturday and Sunday, say.
            return asked
        rows = [row for row in self._table.rows if not self.against(row)]
        unread = [column for column in self._free if column not in self._ways]
        if not replies:
            return [
                it for it in unread if unread_columns.may_leave_out_things(it, rows, self._details)
            ]
        has_statuses = bool({_Way.STATUSES, _Way.REPLIES}.intersection(self._ways.values()))
        return [
            column
            for column in unread
            if unread_columns.may_leave_out_people(column, rows, has_statuses=has_statuses)
        ]

    def _settle_unclear(self) -> None:
        """Decide once for each status that is neither plainly good nor plainly bad."""
        unclear: dict[str, tuple[Column, str, Says]] = {}
        for row in self._table.rows:
            verdicts = list(self._verdicts(row))
            if all(says is not Says.OUT for _, _, says in verdicts):
                for column, cell, says in verdicts:
                    if key := self._key(column, cell, says):
                        unclear.setdefault(key, (column, cell, says))
        if len(unclear) > MAX_STATUS_QUESTIONS:
            if "status" in self._reading.choices:
                raise invalid("That column has too many different cells to be one of statuses.")
            self._reading.decisions["status"].taken = None
            return
        for key, (column, cell, says) in unclear.items():
            is_shared = column.cells.count(cell) == len(self._table.rows)
            guess = {Says.LIKELY: "add", Says.UNLIKELY: "skip"}.get(says)
            marked = f"marked {_shown(cell)}" if cell and cell != _ANYTHING else ""
            rows = f'Rows {marked or "with " + (cell or "nothing")} under "{column}"'
            guess = guess or ("add" if is_shared else None)
            self._is_added[key] = is_added(self._reading, key, rows, guess)
            if guess and self._is_added[key]:
                self.warnings.append(f"{rows} are added.")

    def _key(self, column: Column, cell: str, says: Says) -> str:
        if says not in (Says.LIKELY, Says.UNLIKELY, Says.UNKNOWN):
            return ""
        # "Yes" may mean one thing here, and another in the next column.
        is_local = self._ways[column] in (_Way.KINDS, _Way.MARKS) and len(self.columns) > 1
        status = folded(cell)[:80] or "blank"
        return f"{status} in {column.key}" if is_local else status


def is_added(reading: Reading, status: str, rows: str, guess: str | None = None) -> bool:
    """Return whether some rows are added. With no choice and no `guess`, record a question."""
    key, options = status_key(status), {"add": "Add", "skip": "Skip"}
    taken = reading.choices.get(key, guess)
    question = f"Should {rows[0].lower()}{rows[1:]} be added?"
    reading.record(Decision(key, rows, question, options, taken if taken in options else None))
    return taken != "skip"


def status_key(status: str) -> str:
    return MARKED + (folded(status)[:100].strip() or "blank")


def _shown(cell: str) -> str:
    return f'"{" ".join(cell.split())[:60]}"' if cell else "blank"


def _chosen_way(column: Column) -> _Way:
    return _Way.KINDS if len(set(column.cells)) <= MAX_KINDS else _Way.MARKS


def _is_mostly_statuses(column: Column) -> bool:
    """Whether its cells are statuses, whatever its heading says."""
    known = [
        cell
        for cell in column.sample
        if meaning(cell) not in _NO_STATUS and len(words_of(cell)) <= 2 and cell[2:]
    ]
    return len(known) * 2 >= len(column.sample) and not column.words & _NOTES


def _has_repayments(column: Column) -> bool:
    is_amount = bool(column.words) and column.words <= _AMOUNT
    return is_amount and 0 < sum(map(is_refund, column.cells)) < len(column.cells)


def _is_negative(column: Column, words: frozenset[str] = _NEGATIVE) -> bool:
    """Whether it is headed like "Refunded", so that anything but a no rules the row out."""
    if column.words & _REPLY and column.words & {"not", "cannot", "cant", "unable"}:
        return len(column.words) <= 3
    return bool(column.words & words) and column.words <= words | _WITH_NEGATIVE


def _is_reply(column: Column) -> bool:
    """Whether its heading asks if somebody is coming."""
    if _is_negative(column) or column.share(Shape.DATE, Shape.EMAIL) >= 0.5:
        return False
    if _INVITATION.search(" ".join(words_of(column.heading))):
        return True
    is_asked = column.words & _REPLY or column.words in ({"response"}, {"answer"})
    is_open = column.words & {"who", "how", "what", "which", "when", "why"}
    is_known = _has_answers(column)
    return bool(is_asked) and not column.words & OTHER_QUESTIONS and (is_known or not is_open)


def _is_headed(column: Column) -> bool:
    """Whether its heading says that it holds statuses or replies. "State" may be Ohio."""
    if column.words & _STATUS and column.share(Shape.DATE) < 0.5:
        is_known = any(meaning(cell) not in _NO_STATUS and cell[2:] for cell in column.sample)
        return is_known or "state" not in column.words
    return _is_reply(column)


def _has_answers(column: Column) -> bool:
    return any(meaning(cell) is not Says.UNKNOWN or is_zero(cell) for cell in column.sample)


def _has_ayes(column: Column) -> bool:
    """Whether some have said yes in it, so that an empty cell may mean no."""
    return _is_reply(column) and any(meaning(c) in (Says.YES, Says.IN) for c in column.sample)
