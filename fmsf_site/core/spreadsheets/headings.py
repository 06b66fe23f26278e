"""Find the row of a list that holds its headings, if any does."""

from collections.abc import Collection

from fmsf_site.core.spreadsheets.tables import FILLER_WORDS, Row, Shape, shape_of, words_of
from fmsf_site.core.text import fold_text

MAX_HEADING_ROW = 20
"""Headings are looked for in this many filled rows."""


def find_headings(
    rows: list[Row], known: Collection[str], named: Collection[str]
) -> tuple[int | None, bool]:
    """Return the index of the row of headings, or None if there is none, and whether that is sure.

    Headings have `known` words, are `named` by the user, or differ from the cells below.
    """
    top, typed = rows[:MAX_HEADING_ROW], set(map(fold_text, named))

    def count_headings(place: int) -> int:
        """Count heading cells, except those repeated below: "Player" may be a value too."""
        row, below = top[place], rows[place + 1 : place + 4]
        return sum(
            (is_heading(cell, known) or fold_text(cell) in typed)
            and not any(it.cells[at : at + 1] == [cell] and it.cells != row.cells for it in below)
            for at, cell in enumerate(row.cells)
            if cell
        )

    counts = {p: count_headings(p) for p, row in enumerate(top) if Shape.EMAIL not in _shapes(row)}
    candidates = [place for place, count in counts.items() if count]
    candidates = [place for place in candidates if _is_all_text(top[place])] or candidates
    if candidates:
        # Prefer the widest row, since a title may read like a heading.
        place = max(candidates, key=lambda place: (len(top[place].cells), counts[place]))
        width = len(top[place].cells)
        alike = sum(len(row.cells) >= width for row in top[:place])
        is_set_apart = top[place].number > top[place - 1].number + 1
        return place, counts[place] > 1 or alike < (3 if width == 1 or is_set_apart else 1)

    widths = sorted(len(row.cells) for row in top)
    place = next(p for p, row in enumerate(top) if len(row.cells) >= widths[len(widths) // 2])
    if not _is_all_text(top[place]) or len(top[place].cells) < 2:
        return None, True
    hints = sum(
        cell.endswith("?") or any(word in known for word in words_of(cell))
        for cell in top[place].cells
    )
    signs = hints + _count_contrasts(top[place], rows[place + 1 :])
    return (place if signs else None), signs != 1


def continues_headings(row: Row, below: list[Row], known: Collection[str]) -> bool:
    """Return whether this is a second row of headings, as survey services write."""
    if not below or not _is_all_text(row):
        return False
    cells = list(filter(None, row.cells))
    is_survey = any(fold_text(cell) in ("response", "open-ended response") for cell in cells)
    is_known = sum(is_heading(cell, known) for cell in cells) >= min(len(cells), 2)
    is_unlike = len(below[0].cells) == 1 or not _is_all_text(below[0])
    return is_survey or (is_known and is_unlike) or _count_contrasts(row, below) > 2


def is_heading(cell: str, known: Collection[str]) -> bool:
    words = set(words_of(cell)) - FILLER_WORDS
    is_numbered = any(map(str.isdigit, cell))  # "Player 1" and "CODE-0001" may be data.
    return bool(words) and not is_numbered and all(word in known for word in words)


def _shapes(row: Row) -> set[Shape]:
    return {shape_of(cell) for cell in row.cells if cell}


def _is_all_text(row: Row) -> bool:
    return _shapes(row) == {Shape.TEXT}


def _count_contrasts(row: Row, below: list[Row]) -> int:
    """Count the columns where this row has text, and most cells below it do not."""
    count = 0
    for place, cell in enumerate(row.cells):
        under = [
            text for it in below[:MAX_HEADING_ROW] for text in it.cells[place : place + 1] if text
        ]
        shapes = [shape_of(text) for text in under]
        count += bool(cell) and shapes.count(Shape.TEXT) * 2 < len(shapes)
    return count
