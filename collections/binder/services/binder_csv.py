"""Export a binder as CSV, and import a list of cards as self-reported copies."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.conf import settings
from django.db import transaction

from binder.models.cards import Character
from binder.presenters.collections import copies_of, provenance
from binder.presenters.pockets import pockets_for_cards
from binder.services import binder_csv_columns
from binder.services.collections import set_paper_copies
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.spreadsheets.csv_files import check_accents
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.sheets import read_sheet
from fmsf_site.core.spreadsheets.statuses import StatusFilter
from fmsf_site.core.spreadsheets.tables import RowProblem, vocabulary
from fmsf_site.core.text import fold_text, letters_and_digits

MAX_ROWS = 5000
_NOT_OWNED_STATUSES = vocabulary("sold traded lost wishlist wanted want missing need") | {
    "not owned"
}
_LABEL_WORDS = vocabulary("set event place source edition")

Overlap = Literal["add", "top-up"]


@dataclass
class ImportLine:
    """One card of an import: its `count` in the file, and what the fan has already."""

    character: Character
    count: int
    owned: int
    on_paper: int

    def adds(self, overlap: Overlap | None) -> int:
        return max(self.count - self.owned, 0) if overlap == "top-up" else self.count


class CardImportPreview(NamedTuple):
    lines: list[ImportLine]
    problems: list[RowProblem]
    warnings: list[str]

    @property
    def overlaps(self) -> bool:
        """Whether the binder has some of these cards already, as after importing the same file."""
        return any(line.owned for line in self.lines)

    @property
    def owned(self) -> int:
        return sum(line.owned for line in self.lines)


def export_rows(user_id: int) -> Iterator[list[object]]:
    yield ["card", "name", "type", "set", "count", "source", "event", "place", "won"]
    groups = Counter((copy.character, provenance(copy)) for copy in copies_of(user_id))
    for (card, origin), count in groups.items():
        event, occasion = origin.event, origin.occasion or origin.reward_for
        where = [event.name, event.place] if event else [occasion or None, None]
        what = [card.slug, card.name, card.kind, card.card_set or "", count]
        yield [*what, origin.source, *where, origin.won_on]


def preview_cards(
    *, user_id: int, data: bytes, reading: Reading | None = None
) -> CardImportPreview:
    """Return what importing a file would add, and its problems. Saves nothing."""
    reading, index, counts = reading or Reading(), _CardIndex(), Counter[Character]()
    table = read_sheet(
        data,
        binder_csv_columns.HEADING_WORDS,
        max_rows=MAX_ROWS,
        reading=reading,
        fits=lambda table: binder_csv_columns.has_cards(table, index.named),
    )
    if not table.rows:
        return CardImportPreview([], table.problems, table.warnings)
    names = binder_csv_columns.choose_card_columns(table, reading, index.named)
    numbers = binder_csv_columns.choose_count_columns(table, reading, names)
    # Not statuses: a set or an event may have any name, even "Lost".
    labels = [it for it in table.filled if it.words & _LABEL_WORDS]
    statuses = StatusFilter(
        table,
        reading,
        taken=names + numbers + labels,
        ended=_NOT_OWNED_STATUSES,
        details=binder_csv_columns.DETAIL_WORDS,
    )
    accents = check_accents((cell for column in names for cell in column.cells), reading)
    reading.stop_for_questions()

    problems, warnings = table.problems, accents + table.warnings + statuses.warnings
    blank = binder_csv_columns.count_for_blank(numbers)
    if len(numbers) == 1 and len(numbers[0].cells) < len(table.rows):
        warnings.append(f'Where "{numbers[0]}" is empty, the count is taken to be {blank}.')
    added = []
    for row in table.rows:
        written = [row.at(column) for column in names if row.at(column)]
        text = written[-1] if written else ""
        if reason := statuses.skip_reason(row):
            warnings.append(f"Row {row.number} is skipped: {text[:60]} is marked {reason}.")
            continue
        typed = None if numbers else binder_csv_columns.split_count(text, index.named)
        try:
            card = index.find([typed[0]] if typed else written)
            count = typed[1] if typed else binder_csv_columns.count_in(row, numbers, blank)
            counts[card] += count
            added += [row] if count else []
            if counts[card] > settings.FMSF_MAX_PAPER_COPIES:
                raise invalid(f"That makes more than {settings.FMSF_MAX_PAPER_COPIES} copies.")
        except Refusal as refusal:
            problems.append(RowProblem(row.number, text, refusal.detail))
    pockets = {pocket.character: pocket for pocket in pockets_for_cards(user_id, counts)}
    lines = [
        ImportLine(card, count, pockets[card].count, pockets[card].on_paper)
        for card, count in counts.items()
        if count
    ]
    return CardImportPreview(lines, sorted(problems), warnings + statuses.notes(added, names[-1:]))


@transaction.atomic
def import_cards(
    *,
    user_id: int,
    data: bytes,
    overlap: Overlap | None = None,
    owned: int | None = None,
    reading: Reading | None = None,
) -> int:
    """Add all of a file's cards or none, and return how many were added.

    `owned` is the count that the preview showed. It stops a repeated request from adding twice.
    """
    lock_users(user_id)
    cards = preview_cards(user_id=user_id, data=data, reading=reading)
    if cards.problems:
        raise invalid(" ".join(["Nothing was imported.", *map(str, cards.problems[:20])]))
    if owned not in (None, cards.owned):
        raise Refusal("changed", "Your binder has changed since the preview. Look again.")
    if cards.overlaps and not overlap:
        raise Refusal("would-double", "Your binder has some of these cards already.")
    for line in cards.lines:
        count = line.on_paper + line.adds(overlap)
        set_paper_copies(user_id=user_id, character=line.character, count=count)
    return sum(line.adds(overlap) for line in cards.lines)


class _CardIndex:
    """Finds cards by slug or by a loosely spelt name."""

    def __init__(self) -> None:
        self._by_slug = {card.slug: card for card in Character.objects.all()}
        self._by_name: defaultdict[str, list[Character]] = defaultdict(list)
        for card in self._by_slug.values():
            for name in {_name_key(card.name), _name_key(card.slug)}:
                self._by_name[name].append(card)
        self._hints_left = 50  # Limited, since each hint scans every name.

    def named(self, cell: str) -> list[Character] | None:
        card = self._by_slug.get(cell)
        return [card] if card else self._by_name.get(_name_key(cell))

    def find(self, cells: list[str]) -> Character:
        """Return the card that the least ambiguous cell names. A spreadsheet may mangle another."""
        if not cells:
            raise invalid("It names no card.")
        found = min(filter(None, map(self.named, cells)), key=len, default=None)
        if not found:
            raise invalid(f"No card has that name.{self._hint(_name_key(cells[-1]))}")
        if len(found) > 1:
            slugs = " or ".join(card.slug for card in found)
            raise invalid(f"Several cards have that name. Write {slugs} instead.")
        return found[0]

    def _hint(self, name: str) -> str:
        self._hints_left -= 1
        if self._hints_left < 0:
            return ""
        near = difflib.get_close_matches(name[:60], self._by_name, n=1)
        return f" Did you mean {self._by_name[near[0]][0]}?" if near else ""


def _name_key(name: str) -> str:
    """Drop case, accents, punctuation and a leading "The"."""
    return letters_and_digits(fold_text(name).removeprefix("the ")) or fold_text(name)
