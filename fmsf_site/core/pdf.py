"""PDF sheets to cut up. Lengths are in points."""

import unicodedata
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import groupby
from typing import TypeVar

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

T = TypeVar("T")
Size = tuple[float, float]

PAPER_SIZES = {"letter": LETTER, "a4": A4}
MIN_FONT_SIZE = 6.5

# The fonts built into PDF readers have no letters beyond Western Europe's.
REGULAR, BOLD = "SourceSansPro-Regular", "SourceSansPro-Bold"
_faces = []
for _font in (REGULAR, BOLD):
    _file = files("font_source_sans_pro") / f"files/{_font}.ttf"
    _faces.append(TTFont(_font, str(_file)))
    pdfmetrics.registerFont(_faces[-1])
_HAS_TYPE = frozenset.intersection(
    *(frozenset(chr(n) for n, glyph in it.face.charToGlyph.items() if glyph) for it in _faces)
)


def printable(text: str) -> str:
    """Return text as it is printed: on one line, with accents composed, less what has no type."""
    letters = map(_set_as, unicodedata.normalize("NFC", text))
    return " ".join("".join(letters).split())


def unprintable_in(text: str) -> str:
    """Return what a reader would miss in `printable(text)`, with a space between its runs."""
    runs = groupby(unicodedata.normalize("NFC", text), lambda letter: not _set_as(letter))
    lost = ("".join(run) for is_lost, run in runs if is_lost)
    return " ".join(run for run in lost if not all(map(_is_invisible, run)))


def _set_as(letter: str) -> str:
    """Return the letter, or its plain form if only that has type, as for a full-width one."""
    if letter.isspace():
        return " "
    if _is_invisible(letter):
        return ""
    forms = (letter, unicodedata.normalize("NFKC", letter))
    return next((form for form in forms if _HAS_TYPE.issuperset(form)), "")


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f"


def grid_cells(
    canvas: Canvas, items: Iterable[T], page: Size, cell: Size, *, columns: int, rows: int
) -> Iterator[T]:
    """Each item in turn, with the origin at the foot of its cell and a line to cut along."""
    width, height = cell
    left, top = (page[0] - columns * width) / 2, (page[1] + rows * height) / 2
    for index, item in enumerate(items):
        row, column = divmod(index % (columns * rows), columns)
        if index and not (row or column):
            canvas.showPage()
        canvas.saveState()
        canvas.translate(left + column * width, top - (row + 1) * height)
        canvas.setStrokeGray(0.7)
        canvas.setLineWidth(0.4)
        canvas.rect(0, 0, width, height)
        yield item
        canvas.restoreState()


def draw_text(
    canvas: Canvas, text: str, font: str, size: float, y: float, room: float, may_cut: bool = True
) -> None:
    """Text that is too long for its room is set smaller, and then cut short."""
    text = printable(text)
    size = min(size, room / (pdfmetrics.stringWidth(text, font, 1) or 1))
    if may_cut and size < MIN_FONT_SIZE:
        size = MIN_FONT_SIZE
        while pdfmetrics.stringWidth(text, font, size) > room:
            text = text[:-2] + "…"
    canvas.setFont(font, size)
    canvas.drawString(0, y, text)
