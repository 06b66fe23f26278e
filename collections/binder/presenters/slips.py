"""Draw codes as a PDF of slips to cut out, twelve to a page. Lengths are in points."""

import io
import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.formats import date_format
from reportlab.lib.colors import HexColor, black
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from binder.models.batches import Batch, Code
from binder.models.site_settings import current_site
from binder.presenters.events import day_range
from binder.presenters.identity import logo_for_print
from binder.presenters.print_links import PrintLinks
from fmsf_site.core.pdf import BOLD, PAPER_SIZES, REGULAR, Size, draw_text, grid_cells, printable
from fmsf_site.core.qr import make_qr

COLUMNS, ROWS = 2, 6
SLIPS_PER_PAGE = COLUMNS * ROWS
MARGIN = 36
QR_SIDE = 104
LOGO_HEIGHT = 15


class Pile(NamedTuple):
    """Slips that go to one person. They begin a new page, and each page has the heading."""

    heading: str
    batches: Sequence[tuple[Batch, Sequence[Code]]]


def as_pdf(title: str, piles: Iterable[Pile], paper: str, links: PrintLinks) -> bytes:
    pdf, page = io.BytesIO(), PAPER_SIZES[paper]
    canvas = Canvas(pdf, page)
    canvas.setTitle(title)
    width, height = (page[0] - 2 * MARGIN) / COLUMNS, (page[1] - 2 * MARGIN) / ROWS
    indent = QR_SIDE + 4 if links.site else 16
    text_width = width - indent - 8
    _define_brand(canvas, text_width)

    for pile in piles:
        for batch, _ in pile.batches:
            _define_wording(canvas, batch, links, text_width)
        codes = [code for _, own_codes in pile.batches for code in own_codes]
        pages = math.ceil(len(codes) / SLIPS_PER_PAGE)
        for number in range(pages):
            if pile.heading:
                _draw_heading(canvas, pile.heading, f"{number + 1} of {pages}", page)
            on_page = codes[number * SLIPS_PER_PAGE : (number + 1) * SLIPS_PER_PAGE]
            for code in grid_cells(
                canvas, on_page, page, (width, height), columns=COLUMNS, rows=ROWS
            ):
                if links.site:
                    link = links.to(code.get_absolute_url())
                    _draw_qr_code(canvas, link, bottom=(height - QR_SIDE) / 2)
                canvas.translate(indent, height / 2)
                canvas.doForm("brand")
                canvas.doForm(f"batch{code.batch_id}")
                draw_text(canvas, str(code), BOLD, 17, -11, text_width, may_cut=False)
            canvas.showPage()
    canvas.save()
    return pdf.getvalue()


def owner_texts(batches: Iterable[Batch]) -> list[str]:
    """Return the texts on these slips that the owner wrote, which the font may not cover."""
    site = current_site()
    texts = [text for batch in batches for text in (_prize_text(batch), batch.event.name)]
    return [*texts, site.title, site.contact]


def _define_brand(canvas: Canvas, width: float) -> None:
    """Store the site's logo, name and contact once, as a form that every slip places."""
    site = current_site()
    canvas.beginForm("brand", lowery=-MARGIN * 2)
    draw_text(canvas, site.contact, REGULAR, 7.5, -51, width)
    if png := logo_for_print(site):
        logo = ImageReader(io.BytesIO(png))
        pixels_wide, pixels_high = logo.getSize()
        logo_width = LOGO_HEIGHT * pixels_wide / pixels_high
        canvas.drawImage(logo, 0, 39, logo_width, LOGO_HEIGHT)
        canvas.translate(logo_width + 4, 0)
        width -= logo_width + 4
    canvas.setFillColor(HexColor(site.palette.brand))
    draw_text(canvas, site.title, BOLD, 9, 43, width)
    canvas.setFillColor(black)
    canvas.endForm()


def _define_wording(canvas: Canvas, batch: Batch, links: PrintLinks, width: float) -> None:
    """Store what all of a batch's slips say, as a form."""
    how, where = _directions(links)
    days, small_print = _terms(batch)
    canvas.beginForm(f"batch{batch.pk}", lowery=-MARGIN * 2)
    draw_text(canvas, printable(_prize_text(batch)) or "A Character Card", BOLD, 12, 27, width)
    draw_text(canvas, how, REGULAR, 8.5, 16, width)
    draw_text(canvas, where, REGULAR, 8.5, 6.5, width, may_cut=False)
    draw_text(canvas, batch.event.name, REGULAR, 8, -22.5, width)
    draw_text(canvas, days or small_print, BOLD if days else REGULAR, 8, -32, width)
    draw_text(canvas, days and small_print, REGULAR, 8, -41.5, width)
    canvas.endForm()


def _draw_heading(canvas: Canvas, heading: str, page_number: str, page: Size) -> None:
    canvas.saveState()
    canvas.translate(MARGIN, page[1] - MARGIN + 5)
    width = page[0] - 2 * MARGIN
    draw_text(canvas, heading, BOLD, 10, 0, width - 60)
    canvas.setFont(REGULAR, 10)
    canvas.drawRightString(width, 0, page_number)
    canvas.restoreState()


def _directions(links: PrintLinks) -> tuple[str, str]:
    if not links.site:
        return (
            "On our website," if current_site().name else "On the game's website,",
            "type this code to get it",
        )
    if links.is_local:
        return "On our Wi-Fi, scan it or type it at", urlsplit(links.site).netloc
    return "Scan it, or type this code at", urlsplit(links.site).netloc


def _prize_text(batch: Batch) -> str:
    cards = list(batch.characters.all())
    if len(cards) == 1:
        return cards[0].name
    count = min(batch.pack_size or len(cards), len(cards))
    return "A surprise Character Card" if count == 1 else f"A pack of {count} Character Cards"


def _terms(batch: Batch) -> tuple[str, str]:
    """Return the days on which a slip works, if they are limited, and the line below them."""
    first, last, number = batch.valid_from, batch.valid_through, f"Batch {batch.pk}"
    if not last:
        return f"Works from {date_format(first, 'M j, Y')}" if first else "", number
    days = day_range(first, last) if first else f"through {date_format(last, 'M j, Y')}"
    return f"Works {days}", f"until midnight {batch.event.end_of(last):%Z} · {number}"


def _draw_qr_code(canvas: Canvas, link: str, *, bottom: float) -> None:
    qr = make_qr(link)
    canvas.saveState()
    canvas.translate(2, bottom + QR_SIDE)
    canvas.scale(QR_SIDE / qr.size, -QR_SIDE / qr.size)
    # One path, so that no printer leaves a hairline between the rows.
    canvas.addLiteral("".join(map(_rectangle, qr.bars)) + "f")
    canvas.restoreState()


@cache
def _rectangle(bar: tuple[int, int, int]) -> str:
    return "{} {} {} 1 re ".format(*bar)
