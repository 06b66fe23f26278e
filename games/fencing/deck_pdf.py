"""Print a deck as a PDF, with nine full-size cards to a page. Lengths are in points."""

import io
from collections.abc import Sequence
from html import escape

from reportlab.lib.colors import HexColor, white
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from fmsf_site.core.pdf import BOLD, PAPER_SIZES, REGULAR, draw_text, grid_cells, printable
from games.rules.protocol import Json

WIDTH, HEIGHT = 63 * mm, 88 * mm
INSET = 3 * mm
BAND = 11 * mm

# The same colours as in css/fencing-card.css.
_COLOURS = {
    "basic-move": "#1d4386",
    "action": "#17503a",
    "dirty-trick": "#5a2a78",
    "relic": "#7a4d00",
    "director": "#1c1611",
    "weapon": "#46525e",
}


def as_pdf(title: str, faces: Sequence[Json], paper: str) -> bytes:
    pdf = io.BytesIO()
    canvas = Canvas(pdf, PAPER_SIZES[paper])
    canvas.setTitle(title)
    for face in grid_cells(canvas, faces, PAPER_SIZES[paper], (WIDTH, HEIGHT), columns=3, rows=3):
        _draw_card(canvas, face)
    canvas.save()
    return pdf.getvalue()


def _draw_card(canvas: Canvas, face: Json) -> None:
    colour, width, top = HexColor(_COLOURS[face["type"]]), WIDTH - 4 * INSET, HEIGHT - INSET
    canvas.setStrokeColor(colour)
    canvas.setFillColor(colour)
    canvas.setLineWidth(1.5)
    canvas.rect(INSET, INSET, WIDTH - 2 * INSET, HEIGHT - 2 * INSET)
    canvas.rect(INSET, top - BAND, WIDTH - 2 * INSET, BAND, fill=1)

    # The name and type go at the top left, where a fanned hand shows them.
    canvas.translate(2 * INSET, 0)
    draw_text(canvas, face["type_name"].upper(), BOLD, 9, top - BAND - 14, width)
    canvas.setFillColor(white)
    draw_text(canvas, face["name"], BOLD, 16, top - BAND + 10, width)
    _draw_paragraph(canvas, face["text"], size=13, bottom=58, height=top - BAND - 80, width=width)
    _draw_paragraph(canvas, face["flavour"], size=9, bottom=INSET + 4, height=42, width=width)


def _draw_paragraph(
    canvas: Canvas, text: str, *, size: float, bottom: float, height: float, width: float
) -> None:
    """Draw text in the middle of its box, as large as fits."""
    while True:
        style = ParagraphStyle("", fontName=REGULAR, fontSize=size, leading=size * 1.2)
        style.alignment = TA_CENTER
        paragraph = Paragraph(escape(printable(text)), style)
        _, needed = paragraph.wrap(width, height)
        if needed <= height:
            paragraph.drawOn(canvas, 0, bottom + (height - needed) / 2)
            return
        size *= 0.9
