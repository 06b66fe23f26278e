"""Draw codes as a PDF of slips to cut out, twelve to a page. Lengths are in points."""

import io
from collections.abc import Sequence
from urllib.parse import urlsplit

from django.utils.formats import date_format
from reportlab.pdfgen.canvas import Canvas

from binder.models.batches import Batch, Code
from binder.presenters.print_links import PrintLinks
from fmsf_site.core.pdf import BOLD, PAPER_SIZES, REGULAR, draw_text, grid_cells, printable
from fmsf_site.core.qr import make_qr

COLUMNS, ROWS = 2, 6
MARGIN = 36
QR_SIDE = 104


def as_pdf(batch: Batch, codes: Sequence[Code], paper: str, links: PrintLinks) -> bytes:
    pdf = io.BytesIO()
    page_width, page_height = PAPER_SIZES[paper]
    canvas = Canvas(pdf, PAPER_SIZES[paper])
    canvas.setTitle(str(batch))
    width, height = (page_width - 2 * MARGIN) / COLUMNS, (page_height - 2 * MARGIN) / ROWS
    prize, terms = printable(_prize_text(batch)) or "A Character Card", _terms_text(batch)
    how, where = _directions(links)
    indent = QR_SIDE + 4 if links.site else 16

    for code in grid_cells(
        canvas, codes, PAPER_SIZES[paper], (width, height), columns=COLUMNS, rows=ROWS
    ):
        if links.site:
            _draw_qr_code(canvas, links.to(code.get_absolute_url()), bottom=(height - QR_SIDE) / 2)
        canvas.translate(indent, height / 2)
        text_width = width - indent - 8
        draw_text(canvas, "Five Minute Sword Fight", REGULAR, 9, 35, text_width)
        draw_text(canvas, prize, BOLD, 12, 21, text_width)
        draw_text(canvas, how, REGULAR, 8.5, 8, text_width)
        draw_text(canvas, where, REGULAR, 8.5, -2, text_width, may_cut=False)
        draw_text(canvas, str(code), BOLD, 17, -20, text_width, may_cut=False)
        draw_text(canvas, batch.event.name, REGULAR, 8, -33, text_width)
        draw_text(canvas, terms, REGULAR, 8, -43, text_width)
    canvas.save()
    return pdf.getvalue()


def owner_texts(batch: Batch) -> list[str]:
    """Return the texts on a slip that the owner wrote, which the font may not cover."""
    return [_prize_text(batch), batch.event.name]


def _directions(links: PrintLinks) -> tuple[str, str]:
    if not links.site:
        return "On the game's website,", "type this code to get it"
    if links.is_local:
        return "On our Wi-Fi, scan it or type it at", urlsplit(links.site).netloc
    return "Scan it, or type this code at", urlsplit(links.site).netloc


def _prize_text(batch: Batch) -> str:
    cards = list(batch.characters.all())
    if len(cards) == 1:
        return cards[0].name
    count = min(batch.pack_size or len(cards), len(cards))
    return "A surprise Character Card" if count == 1 else f"A pack of {count} Character Cards"


def _terms_text(batch: Batch) -> str:
    days = [("from", batch.valid_from), ("through", batch.valid_through)]
    terms = " ".join(f"{word} {date_format(day, 'M j, Y')}" for word, day in days if day)
    return f"Batch {batch.pk}" + (terms and f" · Works {terms}")


def _draw_qr_code(canvas: Canvas, link: str, *, bottom: float) -> None:
    qr = make_qr(link)
    canvas.saveState()
    canvas.translate(2, bottom + QR_SIDE)
    canvas.scale(QR_SIDE / qr.size, -QR_SIDE / qr.size)
    # One path, so that no printer leaves a hairline between the rows.
    canvas.addLiteral("".join(f"{x} {y} {length} 1 re " for x, y, length in qr.bars) + "f")
    canvas.restoreState()
