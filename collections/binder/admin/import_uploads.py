"""Sort what an import's form has sent into the sheet and the pictures."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from binder.services.imports.sheet_import import read_sheet_among, read_sheet_file
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.file_bundles import NamedFile, files_in
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.spreadsheets.uploads import Upload


def receive_files(
    request: HttpRequest, noun: str, keep_pictures: Callable[[HttpRequest, list[NamedFile]], None]
) -> tuple[Upload | None, list[str]]:
    """Return the sheet, new or kept, and the faults. A faulty file loses none of the others."""
    faults: list[str] = []
    sheet: list[NamedFile] = []
    others: list[NamedFile] = []
    for file in request.FILES.getlist("file")[:1]:
        with _noted_in(faults):
            sheet = files_in(file.name or "", file)
    with _noted_in(faults):
        for file in _chosen_pictures(request):
            others += files_in(file.name or "", file)
    with _noted_in(faults):
        keep_pictures(request, [*(it for it in sheet if it.is_packed), *others])
    user_id, kind = signed_in_id(request), f"{noun}s"
    with _noted_in(faults):
        if "file" in request.FILES:
            return Upload(kind, user_id, read_sheet_file(sheet, noun)), faults
        if (data := read_sheet_among(others, noun)) is not None:
            return Upload(kind, user_id, data), faults
        if "kept" in request.POST:
            return Upload.resume(request, kind, user_id), faults
    return None, faults or [f"Choose the spreadsheet of {noun}s."]


@contextmanager
def _noted_in(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults.append(refusal.detail)


def _chosen_pictures(request: HttpRequest) -> list[Any]:
    chosen, limit = request.FILES.getlist("pictures"), settings.FMSF_MAX_IMPORT_FILES
    if len(chosen) > limit:
        raise invalid(f"That is more than {limit} pictures at once. Put them in a ZIP.")
    return chosen


def upload_key(request: HttpRequest) -> str:
    """Return the key of this import's pictures. It is in the address, so every form keeps it."""
    key = request.GET.get("pictures", "")
    if not re.fullmatch("[0-9a-f]{32}", key):
        key = request.META.setdefault("fmsf.upload_key", secrets.token_hex(16))
    return key
