"""Find the columns of card names and counts in a fan's list."""

import re
from collections.abc import Callable, Sequence

from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.tables import (
    FILLER_WORDS,
    Column,
    ColumnRole,
    Row,
    Shape,
    Table,
    choose_columns,
    vocabulary,
)
from fmsf_site.core.text import fold_text

CardLookup = Callable[[str], object]
"""Returns the cards that a cell names, or None."""

_CARD_ROLE = ColumnRole("name", "Cards", "Which column has the cards' names?")
_COUNT_ROLE = ColumnRole(
    "count", "Counts", "Which column says how many you have?", "None: each row is one copy"
)

_CARD_WORDS = vocabulary("name names card cards character characters title slug")
_OWNED_WORDS = vocabulary("owned own have got collected")
_COUNT_WORDS = _OWNED_WORDS | vocabulary(
    "count copies quantity qty amount many anzahl menge quantite cantidad"
)
_FINISH_WORDS = vocabulary("regular normal foil foils holo holos nonfoil")
_VARIANT_WORDS = vocabulary("signed altered alter misprint proxy promo")
_NOT_OWNED_WORDS = vocabulary(
    "wish wishlist want wanted wants need needed missing trade tradelist sale sell sold spare "
    "price value paid cost is printed print max target deck decks"
)
HEADING_WORDS = _CARD_WORDS | _COUNT_WORDS | vocabulary("how number set total")
DETAIL_WORDS = _FINISH_WORDS | vocabulary(
    "set edition rarity condition language finish printing signed altered alter misprint proxy "
    "promo trade tradelist favourite favorite price value cost currency kind card number artist "
    "performer link url created added modified won"
)
"""Headings that describe a card, and never say whether the fan has it."""
_REMARK_ON_COPIES = re.compile(
    r"\b(?:cop(?:y|ies)|spares?|doubles?|duplicates?|x ?\d+|\d+ ?x)\b"
    r"|^(?:have |got )?(?:\d{1,2}|two|three|four|five)(?: of .*)?$",
    re.IGNORECASE,
)
_COUNTED_NAME = [
    re.compile(r"(?P<count>[0-9]{1,4}) ?[x\u00d7]? (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+) [x\u00d7] ?(?P<count>[0-9]{1,4})", re.IGNORECASE),
]
_TICKS = {"yes": 1, "y": 1, "x": 1, "true": 1, "✓": 1, "✔": 1, "no": 0, "n": 0, "false": 0, "-": 0}


def choose_card_columns(table: Table, reading: Reading, find: CardLookup) -> list[Column]:
    """Return the columns that name cards, in the order in which to try them."""
    hits = {column: _count_card_names(column, find) for column in table.filled}
    headed = [
        it
        for it in table.filled
        if it.words & _CARD_WORDS and it.words - FILLER_WORDS <= _CARD_WORDS
    ]
    most = max(hits.values(), default=0)
    found = [it for it in table.filled if hits[it] and (hits[it] * 2 > most or it in headed)]
    guess: list[Column] | None = [it for it in found if it in headed] or found
    if not guess:  # Pick any column: each row will be reported as a problem.
        guess = (headed or [it for it in table.filled if it.share(Shape.TEXT)] or table.filled)[:1]
    elif not _is_export(guess) and any(_names_differ(row, guess, find) for row in table.rows):
        guess = None
    return choose_columns(table, reading, _CARD_ROLE, guess)


def choose_count_columns(table: Table, reading: Reading, cards: list[Column]) -> list[Column]:
    """Return the columns to add up. A numeric column is never ignored without asking."""
    others = [column for column in table.filled if column not in cards]
    numbers = [column for column in others if _has_numbers(column)]
    headed = [
        column
        for column in others
        if column.words & _COUNT_WORDS or (column.words & _FINISH_WORDS and column in numbers)
        if not column.words & _NOT_OWNED_WORDS and column.share(Shape.MONEY, Shape.DATE) < 0.5
    ]
    # Ignore a column of zeros beside another count.
    headed = [it for it in headed if set(it.cells) != {"0"}] or headed[:1]
    guess: list[Column] | None = None
    if len(headed) == 1:
        guess = headed
    elif not table.has_headings and len(others) == 1 and cards and others[0].place > cards[0].place:
        guess = others
    elif not headed and not numbers and not any(map(_may_hold_counts, others)):
        is_unticked = any(it.words & _OWNED_WORDS for it in table.columns if not it.cells)
        guess = None if is_unticked else []
    return choose_columns(table, reading, _COUNT_ROLE, guess, [headed, *([it] for it in headed)])


def count_for_blank(counts: Sequence[Column]) -> int:
    """Return what an empty count means: 0 in a checklist or beside another count, else 1."""
    is_checklist = any(column.words & _OWNED_WORDS or _has_ticks(column) for column in counts)
    return 0 if is_checklist or len(counts) > 1 else 1


def count_in(row: Row, counts: Sequence[Column], blank: int) -> int:
    cells = [row.at(column) for column in counts if row.at(column)]
    return sum(map(_parse_count, cells)) if cells else blank


def split_count(cell: str, find: CardLookup) -> tuple[str, int] | None:
    """Return the name and the count of a typed line such as "3x Captain Marigold"."""
    found = next(filter(None, (pattern.fullmatch(cell) for pattern in _COUNTED_NAME)), None)
    return (found["name"], int(found["count"])) if found and not find(cell) else None


def has_cards(table: Table, find: CardLookup) -> bool:
    return any(_count_card_names(column, find) for column in table.filled)


def _parse_count(cell: str) -> int:
    if written := re.fullmatch(
        r"[+x\u00d7]? ?([0-9]{1,4})(?:[.,]00?| ?(?:[x\u00d7]|cop(?:y|ies)))?", fold_text(cell)
    ):
        return int(written[1])
    if fold_text(cell) in _TICKS:
        return _TICKS[fold_text(cell)]
    raise invalid(f"The count has to be a whole number, and is {cell[:20]}.")


def _count_card_names(column: Column, find: CardLookup) -> int:
    return sum(bool(find(cell)) for cell in column.cells)


def _names_differ(row: Row, columns: list[Column], find: CardLookup) -> bool:
    cards = [card for column in columns if (card := find(row.at(column)))]
    return any(card != cards[0] for card in cards)


def _is_export(columns: list[Column]) -> bool:
    """Return whether this is the site's own export, whose slugs hold even after a rename."""
    return [fold_text(column.heading) for column in columns] == ["card", "name"]


def _has_ticks(column: Column) -> bool:
    """Return whether it may be a checklist. Ticks under "Foil" and the like describe the card."""
    is_about_the_card = column.words & (_FINISH_WORDS | _VARIANT_WORDS | _NOT_OWNED_WORDS)
    return not is_about_the_card and all(fold_text(cell) in _TICKS for cell in column.sample)


def _may_hold_counts(column: Column) -> bool:
    """Return whether it has ticks, or a remark such as "three copies" in any row."""
    return _has_ticks(column) or any(map(_REMARK_ON_COPIES.search, column.cells))


def _has_numbers(column: Column) -> bool:
    with_units = sum(bool(re.fullmatch(r"\d{1,3} [a-z]+", cell)) for cell in column.sample)
    return column.share(Shape.NUMBER) + with_units / len(column.sample) >= 0.5
