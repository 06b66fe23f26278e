"""Warn of characters that a PDF's font lacks, before the file is made."""

from collections.abc import Iterable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def unprintable_warning(
    request: HttpRequest, texts: Iterable[str], *, back: str, may_omit: bool = True
) -> HttpResponse | None:
    """Return the warning page, or None if all is printable or the user chose to omit the rest."""
    from fmsf_site.core.pdf import unprintable_in  # Seldom needed, and slow to load.

    if may_omit and request.GET.get("unprintable") == "omit":
        return None
    problems = [(text, lost) for text in dict.fromkeys(texts) if (lost := unprintable_in(text))]
    if not problems:
        return None
    context = {"problems": problems, "may_omit": may_omit, "back": back}
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    return render(request, "binder/unprintable.html", context, status=status)
