"""Download a batch's codes as a plain list, a CSV file or PDF slips."""

import re
from itertools import chain
from typing import Any

from django.conf import settings
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from binder.models.batches import Batch, Code
from binder.presenters.print_links import PrintLinks, links_for
from binder.views.printouts import ask_for_address, unprintable_warning
from fmsf_site.core import codes
from fmsf_site.core.errors import invalid
from fmsf_site.core.http import download_response, refusals_as_messages
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv

# A spreadsheet keeps a cell as text if it starts with a letter, and is no date or boolean.
_STAYS_TEXT = re.compile(
    r"(?!jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|true$|false$)[a-z]", re.IGNORECASE
)


def slip_ranges(total: int) -> list[tuple[int, int]]:
    """Return the numbers of the first and last slip in each PDF file."""
    size = settings.FMSF_SLIPS_PER_FILE
    return [(start + 1, min(start + size, total)) for start in range(0, total, size)]


def respond(request: HttpRequest, batch: Batch, ext: str) -> HttpResponse:
    """Return the batch in one of the `FORMATS`, or first ask which address its links should use.

    A script cannot answer that question, so a list requested without `links` goes without them.
    """
    links = links_for(request)
    if links is None and (ext == "pdf" or "links" in request.GET):
        return ask_for_address(request, back=_admin_url(batch))
    with refusals_as_messages(request):
        return FORMATS[ext](request, batch, links or PrintLinks(""))
    return redirect(_admin_url(batch))


def as_text(request: HttpRequest, batch: Batch, links: PrintLinks) -> HttpResponse:
    usable = _usable_codes(batch, codes_with_use_counts(batch))
    lines = "".join(f"{it}\t{links.to(it.get_absolute_url())}".strip() + "\n" for it in usable)
    return download_response(lines.encode(), f"batch-{batch.pk}.txt", "text/plain; charset=utf-8")


def as_csv(request: HttpRequest, batch: Batch, links: PrintLinks) -> HttpResponse:
    cards = ", ".join(map(str, batch.characters.all()))
    terms = [cards, batch.event.name, batch.valid_from, batch.valid_through, batch.uses]
    heading = ["code", "link", "cards", "event", "from", "through", "uses", "used", "revoked"]
    rows = (
        [
            _csv_cell(code),
            links.to(code.get_absolute_url()),
            *terms,
            code.used,
            "yes" if batch.revoked or code.revoked else "no",
        ]
        for code in codes_with_use_counts(batch).iterator()
    )
    return download_response(write_csv(chain([heading], rows)), f"batch-{batch.pk}.csv", CSV)


def as_slips(request: HttpRequest, batch: Batch, links: PrintLinks) -> HttpResponse:
    from binder.presenters import slips  # Seldom needed, and slow to load.
    from fmsf_site.core.pdf import PAPER_SIZES

    paper, part = request.GET.get("paper", "letter"), request.GET.get("part", "1")
    spans = {str(number): span for number, span in enumerate(slip_ranges(batch.codes.count()), 1)}
    if paper not in PAPER_SIZES or part not in spans:
        raise Http404
    first, last = spans[part]
    usable = _usable_codes(batch, codes_with_use_counts(batch)[first - 1 : last])
    back = _admin_url(batch)
    if page := unprintable_warning(request, map(str, usable), back=back, may_omit=False):
        return page
    if page := unprintable_warning(request, slips.owner_texts([batch]), back=back):
        return page
    pdf = slips.as_pdf(str(batch), [slips.Pile("", [(batch, usable)])], paper, links)
    name = f"batch-{batch.pk}-slips-{first}-{last}-{paper}.pdf"
    return download_response(pdf, name, "application/pdf")


FORMATS = {"txt": as_text, "csv": as_csv, "pdf": as_slips}


def codes_with_use_counts(batch: Batch) -> QuerySet[Any]:
    return batch.codes.annotate(used=Count("redemptions")).order_by("pk")


def _usable_codes(batch: Batch, candidates: QuerySet[Any]) -> list[Code]:
    usable = [code for code in candidates if not code.revoked and code.used < batch.uses]
    if batch.revoked or batch.has_run_out() or not usable:
        detail = "Each of those codes is used up, withdrawn or past its last day"
        raise invalid(f"{detail}, so there is nothing to hand out.")
    return usable


def _admin_url(batch: Batch) -> str:
    return reverse("admin:binder_batch_change", args=[batch.pk])


def _csv_cell(code: Code) -> str:
    """Put # before a code that a spreadsheet would change, such as 001234. Redeeming ignores it."""
    is_minted = not code.spelling and len(code.text) == codes.LENGTH
    return str(code) if is_minted or _STAYS_TEXT.match(code.spelling) else f"#{code}"
