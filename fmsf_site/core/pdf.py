"""Fonts, text and grids for PDF sheets that get cut up. Lengths are in points."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from typing import TypeVar

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

T = TypeVar("T")
Size = tuple[float, float]

PAPER_SIZES = {"letter": LETTER, "a4": A4}
MIN_FONT_SIZE = 6.5

rl_config.useA85 = (
    0  # Binary streams: smaller, and encoding them as text takes longer than drawing.
)

# The fonts built into PDF readers have no letters beyond Western Europe's.
REGULAR, BOLD = "SourceSansPro-Regular", "SourceSansPro-Bold"
_FOLDER = files("font_source_sans_pro") / "files"
_FONTS = [TTFont(name, str(_FOLDER / f"{name}.ttf")) for name in (REGULAR, BOLD)]
for _font in _FONTS:
    pdfmetrics.registerFont(_font)
_PRINTABLE = frozenset.intersection(
    *(frozenset(chr(n) for n, glyph in it.face.charToGlyph.items() if glyph) for it in _FONTS)
)


def printable(text: str) -> str:
    """Return text as it is printed: on one line, composed, without letters that the font lacks."""
    letters = map(_printed_form, unicodedata.normalize("NFC", text))
    return " ".join("".join(letters).split())


def unprintable_in(text: str) -> str:
    """Return what a reader would miss in `printable(text)`, with a space between its runs."""
    runs = groupby(unicodedata.normalize("NFC", text), lambda letter: not _printed_form(letter))
    lost = ("".join(run) for is_lost, run in runs if is_lost)
    return " ".join(run for run in lost if not all(map(_is_invisible, run)))


@lru_cache(maxsize=1024)
def _printed_form(letter: str) -> str:
    """Return the letter, or its NFKC form if the font has only that, or else ""."""
    if letter.isspace():
        return " "
    if _is_invisible(letter):
        return ""
    forms = (letter, unicodedata.normalize("NFKC", letter))
    return next((form for form in forms if _PRINTABLE.issuperset(form)), "")


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f"


def grid_cells(
    canvas: Canvas, items: Iterable[T], page: Size, cell: Size, *, columns: int, rows: int
) -> Iterator[T]:
    """Yield each item with the origin at its cell's bottom left, after drawing the cut lines."""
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
    canvas: Canvas,
    text: str,
    font: str,
    size: float,
    y: float,
    max_width: float,
    may_cut: bool = True,
) -> None:
    """Draw one line. Text that is too wide is shrunk, and then cut short if `may_cut`."""
    text = printable(text)
    size = min(size, max_width / (pdfmetrics.stringWidth(text, font, 1) or 1))
    if may_cut and size < MIN_FONT_SIZE:
        size = MIN_FONT_SIZE
        while pdfmetrics.stringWidth(text, font, size) > max_width:
            text = text[:-2] + "…"
    canvas.setFont(font, size)
    canvas.drawString(0, y, text)
