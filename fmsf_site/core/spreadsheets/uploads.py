"""Upload and preview a list. It is cached, so that it can be read another way with no new upload.

`binder/_list_choices.html` shows an `Upload`, and posts what `Upload.resume` reads.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from django import forms
from django.core.cache import cache
from django.http import HttpRequest

from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import read_upload, signed_in_id
from fmsf_site.core.spreadsheets.csv_files import ENCODINGS
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Reading

MAX_CACHED_UPLOADS = 50
"""The limit for each kind of list. The oldest is replaced, so uploads cannot fill the cache."""

_CACHE_SECONDS = 60 * 60
_CHOICE_PREFIX = "choose:"


@dataclass
class Upload:
    kind: str
    user_id: int
    data: bytes
    reading: Reading = field(default_factory=Reading)
    token: str = ""
    is_pasted: bool = False

    @classmethod
    def resume(cls, request: HttpRequest, kind: str, user_id: int) -> Self:
        """Return the cached upload that the form names, with the form's choices."""
        token = request.POST.get("kept", "")
        slot = token.partition(".")[0][:9]
        kept = cache.get(f"list:{kind}:{slot}") if slot.isdecimal() else None
        if not kept or kept[:2] != (token, user_id):
            raise Refusal("lapsed", "The preview has lapsed. Give the list again.")
        choices = {
            name.removeprefix(_CHOICE_PREFIX): value
            for name, value in request.POST.dict().items()
            if name.startswith(_CHOICE_PREFIX) and value
        }
        if choices.get("encoding") not in ENCODINGS:
            choices.pop("encoding", None)
        if choices.get("sheet", "") != request.POST.get("sheet_was", ""):
            # The sheet has changed, so the other choices no longer apply.
            choices = {key: value for key, value in choices.items() if key == "sheet"}
        return cls(kind, user_id, kept[2], Reading(choices), token, kept[3])

    def keep(self) -> str:
        """Cache the list for an hour, and return its token. It is too long for a hidden field."""
        if not self.token:
            cache.add(counter := f"lists:{self.kind}", 0, None)
            try:
                slot = cache.incr(counter) % MAX_CACHED_UPLOADS
            except ValueError:  # A full cache has dropped the counter again.
                slot = 0
            self.token = f"{slot}.{secrets.token_hex(16)}"
            kept = (self.token, self.user_id, self.data, self.is_pasted)
            cache.set(f"list:{self.kind}:{slot}", kept, _CACHE_SECONDS)
        return self.token


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A CSV or Excel file",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,text/csv,text/plain"}),
        error_messages={"required": "Choose a file."},
    )


def preview_context(
    request: HttpRequest, kind: str, preview: Callable[[Upload], dict[str, object]]
) -> dict[str, object]:
    """Return the page's context for a new upload, or for a cached one with new choices."""
    is_file = request.method == "POST" and "kept" not in request.POST
    form = UploadForm(request.POST, request.FILES) if is_file else UploadForm()
    context: dict[str, object] = {"form": form}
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
