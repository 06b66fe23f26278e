"""A batch as a file: a plain list, a spreadsheet, or slips to cut out."""

import re
from itertools import chain
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from binder import codes
from binder.models.batches import Batch, Code
from binder.presenters import print_links
from binder.presenters.print_links import PrintLinks
from binder.views import unprintable
from fmsf_site.core.http import download
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv

# A spreadsheet leaves it alone if it starts with a letter, unless it is a date or a truth value.
_STAYS_TEXT = re.compile(
    r"(?!jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|true$|false$)[a-z]", re.IGNORECASE
)


def parts(total: int) -> list[tuple[int, int]]:
    """The first and the last slip of each PDF."""
    size = settings.FMSF_SLIPS_PER_FILE
    return [(start + 1, min(start + size, total)) for start in range(0, total, size)]


def respond(request: HttpRequest, batch: Batch, form: str) -> HttpResponse:
    """Return the batch in one of its `FORMS`, or the page that has to come first.

    A program cannot answer a question, so a list that asks for no links can do without them.
    """
    links = print_links.chosen(request)
    if links is None and (form == "pdf" or "links" in request.GET):
        return print_links.ask(request, back=_page_of(batch))
    return FORMS[form](request, batch, links or PrintLinks(""))


def as_text(request: HttpRequest, batch: Batch, links: PrintLinks) -> HttpResponse:
    if not (good := _still_good(batch, _in_order(batch))):
        return _nothing_left(request, batch)
    lines = "".join(f"{code}\t{links.to(code.get_absolute_url())}".strip() + "\n" for code in good)
    return download(lines.encode(), f"batch-{batch.pk}.txt", "text/plain; charset=utf-8")


def as_csv(request: HttpRequest, batch: Batch, links: PrintLinks) -> HttpResponse:
    cards = ", ".join(map(str, batch.characters.all()))
    terms = [cards, batch.event.name, batch.valid_from, batch.valid_through, batch.uses]
    heading = ["code", "link", "cards", "event", "from", "through", "uses", "used", "revoked"]
    rows = (
        [
            _as_a_cell(code),
            links.to(code.get_absolute_url()),
            *terms,
            code.used,
            _yes(batch.revoked or code.revoked),
        ]
        for code in _in_order(batch).iterator()
    )
    return download(write_csv(chain([heading], rows)), f"batch-{batch.pk}.csv", CSV)


def as_slips(request: HttpRequest, batch: Batch, links: PrintLinks) -> HttpResponse:
    from binder.presenters import slips  # Seldom needed, and slow to load.

    paper, part = request.GET.get("paper", "letter"), request.GET.get("part", "1")
    spans = {str(number): span for number, span in enumerate(parts(batch.codes.count()), 1)}
    if paper not in slips.PAPERS or part not in spans:
        raise Http404
    first, last = spans[part]
    if not (good := _still_good(batch, _in_order(batch)[first - 1 : last])):
        return _nothing_left(request, batch)
    back = _page_of(batch)
    if page := unprintable.warning(request, map(str, good), back=back, may_omit=False):
        return page
    if page := unprintable.warning(request, slips.texts_on(batch), back=back):
        return page
    pdf = slips.as_pdf(batch, good, paper, links)
    return download(pdf, f"batch-{batch.pk}-slips-{first}-{last}-{paper}.pdf", "application/pdf")


FORMS = {"txt": as_text, "csv": as_csv, "pdf": as_slips}


def _in_order(batch: Batch) -> QuerySet[Any]:
    return batch.codes.annotate(used=Count("redemptions")).order_by("pk")


def _still_good(batch: Batch, counted: QuerySet[Any]) -> list[Code]:
    if batch.revoked or batch.has_run_out():
        return []
    return [code for code in counted if not code.revoked and code.used < batch.uses]


def _nothing_left(request: HttpRequest, batch: Batch) -> HttpResponse:
    detail = "Each of those codes is used up, withdrawn or past its last day"
    messages.error(request, f"{detail}, so there is nothing to hand out.")
    return redirect(_page_of(batch))


def _page_of(batch: Batch) -> str:
    return reverse("admin:binder_batch_change", args=[batch.pk])


def _as_a_cell(code: Code) -> str:
    """Reading a code ignores the #, which keeps 001234 from becoming 1234."""
    is_minted = not code.spelling and len(code.text) == codes.LENGTH
    return str(code) if is_minted or _STAYS_TEXT.match(code.spelling) else f"#{code}"


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
