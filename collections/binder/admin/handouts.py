"""A batch as a file: a plain list, a spreadsheet, or slips to cut out."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain

from django.conf import settings
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from binder import codes
from binder.base.sheets import CSV, write_csv
from binder.base.web import download, public_link
from binder.models import Batch, Code

# A spreadsheet leaves it alone if it starts with a letter, unless it is a date or a truth value.
_STAYS_TEXT = re.compile(
    r"(?!jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|true$|false$)[a-z]", re.IGNORECASE
)


def parts(total: int) -> list[tuple[int, int]]:
    """The first and the last slip of each PDF."""
    size = settings.FMSF_SLIPS_PER_FILE
    return [(start + 1, min(start + size, total)) for start in range(0, total, size)]


def as_text(request: HttpRequest, batch: Batch) -> HttpResponse:
    link = _linker(request)
    lines = "".join(f"{code}\t{link(code)}\n" for code in _in_order(batch))
    return download(lines.encode(), f"batch-{batch.pk}.txt", "text/plain; charset=utf-8")


def as_csv(request: HttpRequest, batch: Batch) -> HttpResponse:
    link, cards = _linker(request), ", ".join(map(str, batch.characters.all()))
    terms = [cards, batch.event.name, batch.valid_from, batch.valid_through, batch.uses]
    heading = ["code", "link", "cards", "event", "from", "through", "uses", "used", "revoked"]
    rows = (
        [_as_a_cell(code), link(code), *terms, code.used, _yes(batch.revoked or code.revoked)]
        for code in _in_order(batch).annotate(used=Count("redemptions")).iterator()
    )
    return download(write_csv(chain([heading], rows)), f"batch-{batch.pk}.csv", CSV)


def as_slips(request: HttpRequest, batch: Batch) -> HttpResponse:
    from binder import slips  # Seldom needed, and slow to load.

    paper, part = request.GET.get("paper", "letter"), request.GET.get("part", "1")
    spans = {str(number): span for number, span in enumerate(parts(batch.codes.count()), 1)}
    if paper not in slips.PAPERS or part not in spans:
        raise Http404
    first, last = spans[part]
    good = [code for code in _in_order(batch)[first - 1 : last] if not code.revoked]
    pdf = slips.as_pdf(batch, good, paper, partial(public_link, request))
    return download(pdf, f"batch-{batch.pk}-slips-{first}-{last}-{paper}.pdf", "application/pdf")


FORMS = {"txt": as_text, "csv": as_csv, "pdf": as_slips}


def _in_order(batch: Batch) -> QuerySet[Code]:
    return batch.codes.order_by("pk")


def _linker(request: HttpRequest) -> Callable[[Code], str]:
    site = public_link(request, "/").removesuffix("/")
    return lambda code: site + code.get_absolute_url()


def _as_a_cell(code: Code) -> str:
    """Reading a code ignores the #, which keeps 001234 from becoming 1234."""
    is_minted = not code.spelling and len(code.text) == codes.LENGTH
    return str(code) if is_minted or _STAYS_TEXT.match(code.spelling) else f"#{code}"


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
