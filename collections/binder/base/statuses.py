"""The rows of a list that its statuses or replies rule out: refunded, declined, void and so on."""

import re
from collections.abc import Collection, Iterator

from binder.base.columns import (
    FILLER,
    Column,
    Role,
    Row,
    Shape,
    Table,
    choose_columns,
    shape_of,
    vocabulary,
    words_of,
)
from binder.base.list_choices import Decision, Reading
from binder.base.refusals import invalid
from binder.base.status_words import (
    Says,
    is_called_off,
    is_plainly_ended,
    is_refund,
    is_zero,
    meaning,
    mentions_an_end,
)
from binder.base.words import folded

MAX_STATUS_QUESTIONS = 20
MARKED = "marked:"
"""Begins the key of a decision about one status, which is "add" or "skip"."""

_ROLE = Role(
    "status", "Statuses", "Which column says whether a row counts?", "None: every row counts"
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
    "at on date time utc amount total status state reason ticket order was has been out "
    "attendee times count"
)
_OTHER_MATTERS = vocabulary(
    "marketing newsletter email mail sms subscription subscribed consent photo photos waiver terms "
    "policy membership gender dinner lunch feast meal diet dietary volunteer marital risk "
    "check checked checkin scanned tax insurance rules conduct parent guardian workshop"
)
_OTHER_QUESTIONS = vocabulary(
    "need deck cards shirt played experience own bring bringing borrow first "
    "new before member agree over under age "
    "primary guest host adult minor vegetarian vegan paid left handed beginner taxable gift "
    "requires shipping "
    "foil signed altered alter misprint proxy promo tradelist favourite favorite once applies opt"
)
_TAKING_PART = vocabulary("see join joining come play there part still count compete fight")
_AMOUNT = vocabulary("total amount gross net sales collected paid")
_NOTHING = vocabulary("none n/a na - null nil")
_NO_STATUS = (Says.YES, Says.NO, Says.UNKNOWN)
_DENIALS = (["no"], ["not"])
_NOTES = vocabulary(
    "note notes comment comments remarks message description name title item product ticket type "
    "tier method"
)


class Statuses:
    """Read a table's columns of statuses, and record in `reading` what has to be asked.

    `taken` are the columns that mean something else. `ended` are more words that rule a row out,
    and `negative` more headings under which anything but a no does.
    A plain "No" under an unknown heading is asked about only with `replies`.
    """

    def __init__(
        self,
        table: Table,
        reading: Reading,
        *,
        taken: Collection[Column],
        ended: Collection[str] = (),
        negative: Collection[str] = (),
        replies: bool = False,
    ) -> None:
        self._table, self._reading, self._ended = table, reading, frozenset(ended)
        self._is_added: dict[str, bool] = {}
        self.warnings: list[str] = []
        free = [column for column in table.filled if column not in taken]
        others = [it for it in free if not it.words & _OTHER_MATTERS or "rsvp" in it.words]
        self._negative = [it for it in free if _is_negative(it, _NEGATIVE.union(negative))]
        # A declined newsletter is nothing to us, but a cancelled check-in may be.
        asides = [it for it in free if it not in others and any(map(is_called_off, it.cells))]
        found = [column for column in others if self._holds_statuses(column)] + asides
        self._amounts = [it for it in free if replies and it not in found and _has_repayments(it)]
        found += self._amounts
        if any(map(_has_ayes, found)):
            # Beside the real replies, "Attendance" may say who is required.
            found = [it for it in found if not _is_reply(it) or _has_answers(it)]
        doubtful = self._doubtful(found, others) if replies else []
        guess = None if doubtful else found
        offers = [[*(it for it in found if it not in doubtful), column] for column in doubtful]
        self.columns = choose_columns(table, reading, _ROLE, guess, offers)
        self._stated = {
            column
            for column in self.columns
            if column in doubtful
            or column not in found
            or (column not in asides and (_is_headed(column) or self._is_mostly(column)))
        }
        self._asides = asides
        self._unanswered = [
            column
            for column in self.columns
            if replies and _has_ayes(column) and column in self._stated
        ]
        self._settle_unclear()

    def against(self, row: Row) -> str | None:
        """Return what rules the row out, to follow "is marked", or None if it counts."""
        for column, cell, says in self._verdicts(row):
            if says is Says.OUT or not self._is_added.get(_key(cell, says), True):
                is_plain = cell and meaning(cell) in (Says.OUT, Says.UNLIKELY, Says.LIKELY)
                return _shown(cell) if is_plain else f'{_shown(cell)} under "{column}"'
        return None

    def _verdicts(self, row: Row) -> Iterator[tuple[Column, str, Says]]:
        is_partial = any(folded(row.at(it)).startswith("partial") for it in self.columns)
        for column in self.columns:
            cell = row.at(column)
            if cell and not (
                is_partial and column in self._negative and shape_of(cell) != Shape.TEXT
            ):
                yield column, cell, self._verdict(column, cell)
            elif not cell and column in self._unanswered:
                yield column, cell, Says.UNKNOWN

    def _verdict(self, column: Column, cell: str) -> Says:
        if status_key(cell) in self._reading.choices:  # The user has the last word.
            return Says.UNKNOWN
        says = Says.OUT if folded(cell) in self._ended else meaning(cell)
        if column in self._amounts:
            return Says.OUT if is_refund(cell) else Says.IN
        if column in self._asides:
            return Says.UNKNOWN if is_called_off(cell) else Says.IN
        if column in self._negative:
            if says is Says.LIKELY:
                return says
            is_nil = folded(cell) in _NOTHING or is_zero(cell) or words_of(cell)[:1] in _DENIALS
            is_fine = says is Says.IN and not column.words & {"refund", "cancellation"}
            return Says.IN if is_nil or is_fine or says is Says.NO else Says.OUT
        if column not in self._stated:  # Such as notes, where "cancelled" may be about anything.
            if is_plainly_ended(cell) or folded(cell) in self._ended:
                return Says.OUT
            return Says.UNKNOWN if mentions_an_end(cell) else Says.IN
        if shape_of(cell) in (Shape.NUMBER, Shape.DATE) and not column.words & _STATUS:
            return Says.OUT if is_zero(cell) else Says.IN
        return {Says.YES: Says.IN, Says.NO: Says.OUT}.get(says, says)

    def _holds_statuses(self, column: Column) -> bool:
        return (
            column in self._negative
            or _is_headed(column)
            or self._is_mostly(column)
            or any(mentions_an_end(it) or folded(it) in self._ended for it in set(column.cells))
        )

    def _is_mostly(self, column: Column) -> bool:
        """Whether its cells are statuses, whatever its heading says."""
        known = [
            cell
            for cell in column.sample
            if meaning(cell) not in _NO_STATUS and len(words_of(cell)) <= 2 and cell[2:]
        ]
        return len(known) * 2 >= len(column.sample) and not column.words & _NOTES

    def _doubtful(self, found: list[Column], others: list[Column]) -> list[Column]:
        """Return the columns in which "No" may, or may not, mean that somebody is not coming."""
        asked = [column for column in found if _is_reply(column)]
        refusals = {
            tuple(meaning(row.at(column)) in (Says.NO, Says.OUT) for row in self._table.rows)
            for column in asked
        }
        if len(refusals) > 1:  # Saturday and Sunday, say.
            return asked
        if asked:
            return []
        if any(
            it not in self._negative and (_is_headed(it) or self._is_mostly(it)) for it in found
        ):
            # Those who have paid are coming, whatever else a shop has asked them.
            others = [column for column in others if column.words & _TAKING_PART]
        return [
            column
            for column in others
            if not column.words & _OTHER_QUESTIONS and column not in self._negative
            if 0 < sum(meaning(it) is Says.YES for it in column.cells) < len(column.cells)
            if sum(meaning(it) in (Says.YES, Says.NO) for it in column.cells) * 2
            >= len(column.cells)
        ]

    def _settle_unclear(self) -> None:
        """Decide once for each status that is neither plainly good nor plainly bad."""
        unclear: dict[str, tuple[Column, str, Says]] = {}
        for row in self._table.rows:
            verdicts = list(self._verdicts(row))
            if all(says is not Says.OUT for _, _, says in verdicts):
                for column, cell, says in verdicts:
                    if key := _key(cell, says):
                        unclear.setdefault(key, (column, cell, says))
        if len(unclear) > MAX_STATUS_QUESTIONS:
            if "status" in self._reading.choices:
                raise invalid("That column has too many different cells to be one of statuses.")
            self._reading.decisions["status"].taken = None
            return
        for key, (column, cell, says) in unclear.items():
            is_shared = column.cells.count(cell) == len(self._table.rows)
            guess = {Says.LIKELY: "add", Says.UNLIKELY: "skip"}.get(says)
            taken = self._reading.choices.get(key, guess or ("add" if is_shared else None))
            label = f'Rows marked {_shown(cell)} under "{column}"'
            options = {"add": "Add them", "skip": "Skip them"}
            question = f"Should r{label[1:]} be added?"
            taken = taken if taken in options else None
            self._reading.record(Decision(key, label, question, options, taken))
            self._is_added[key] = taken != "skip"
            if taken == "add":
                self.warnings.append(f"{label} are added.")


def _key(cell: str, says: Says) -> str:
    is_unclear = says in (Says.LIKELY, Says.UNLIKELY, Says.UNKNOWN)
    return status_key(cell) if is_unclear else ""


def status_key(status: str) -> str:
    return MARKED + (folded(status)[:100] or "blank")


def _shown(cell: str) -> str:
    return f'"{" ".join(cell.split())[:60]}"' if cell else "blank"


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
    return bool(is_asked) and not column.words & _OTHER_QUESTIONS and (is_known or not is_open)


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
