"""The upload and preview steps that the imports of cards and of codes share."""

from collections.abc import Callable

from django.http import HttpRequest

from binder.forms import UploadForm
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import read_upload, signed_in_id
from fmsf_site.core.spreadsheets.decisions import AmbiguousList
from fmsf_site.core.spreadsheets.uploads import Upload

Context = dict[str, object]


def preview_context(
    request: HttpRequest, kind: str, preview: Callable[[Upload], Context]
) -> Context:
    """Return the page's context for a new upload, or for a cached one with new choices."""
    is_file = request.method == "POST" and "kept" not in request.POST
    form = UploadForm(request.POST, request.FILES) if is_file else UploadForm()
    context: Context = {"form": form}
    try:
        if "kept" in request.POST:
            upload = Upload.resume(request, kind, signed_in_id(request))
        elif form.is_valid():
            upload = Upload(kind, signed_in_id(request), read_upload(form.cleaned_data["file"]))
        else:
            return context | {"is_invalid": bool(form.errors)}
        context["upload"] = upload
        context |= preview(upload)
    except AmbiguousList:
        pass  # The page shows the questions.
    except Refusal as refusal:
        context |= {"refusal": refusal.detail, "is_invalid": True}
    return context
