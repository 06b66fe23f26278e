"""The admin's page that previews a list of codes."""

from collections.abc import Callable

from django.http import HttpRequest

from binder.services import code_import
from binder.views.import_preview import Context
from binder.views.import_preview import preview_context as list_preview
from fmsf_site.core.spreadsheets.uploads import Upload


def preview_context(request: HttpRequest, remember: Callable[[list[str]], str]) -> Context:
    """`remember` holds a good list for the next form, and returns its key."""

    def preview(upload: Upload) -> Context:
        found = code_import.preview_codes(upload.data, upload.reading)
        if found.spellings and not found.problems:
            return {"list": found, "key": remember(found.spellings)}
        return {"list": found}

    return list_preview(request, "codes", preview)
