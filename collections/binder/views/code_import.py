"""The admin's page that previews a list of codes."""

from collections.abc import Callable

from django.http import HttpRequest

from binder.base.list_choices import Unclear
from binder.base.list_uploads import Upload
from binder.base.refusals import Refusal
from binder.base.web import read_upload, signed_in_id
from binder.forms import UploadForm
from binder.services import adopting


def preview_context(
    request: HttpRequest, remember: Callable[[list[str]], str]
) -> dict[str, object]:
    """`remember` holds a good list for the next form, and returns its key."""
    is_file = request.method == "POST" and "kept" not in request.POST
    form = UploadForm(request.POST, request.FILES) if is_file else UploadForm()
    context: dict[str, object] = {"form": form}
    try:
        if "kept" in request.POST:
            upload = Upload.resume(request, "codes", signed_in_id(request))
        elif form.is_valid():
            upload = Upload("codes", signed_in_id(request), read_upload(form.cleaned_data["file"]))
        else:
            return context
        context["upload"] = upload
        context["list"] = found = adopting.preview_codes(upload.data, upload.reading)
        if found.spellings and not found.problems:
            context["key"] = remember(found.spellings)
    except Unclear:
        pass  # The page asks.
    except Refusal as refusal:
        context["refusal"] = refusal.detail
    return context
