"""Export and import a binder as a spreadsheet."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_safe

from binder.forms import ConfirmImportForm
from binder.services import binder_csv
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import download_response, signed_in_id
from fmsf_site.core.spreadsheets.decisions import Reading
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv
from fmsf_site.core.spreadsheets.uploads import UploadForm, preview_context


@require_safe
@login_required
def export(request: HttpRequest) -> HttpResponse:
    rows = binder_csv.export_rows(signed_in_id(request))
    return download_response(write_csv(rows), "binder.csv", CSV)


@login_required
def import_cards(request: HttpRequest) -> HttpResponse:
    confirmed = ConfirmImportForm(request.POST)
    if confirmed.is_valid():
        return _save(request, **confirmed.cleaned_data)
    context = preview_context(request, "cards", lambda it: _preview(request, it.data, it.reading))
    status = HTTPStatus.BAD_REQUEST if context.get("is_invalid") else HTTPStatus.OK
    return render(request, "binder/import.html", context, status=status)


def _preview(request: HttpRequest, data: bytes, reading: Reading) -> dict[str, object]:
    cards = binder_csv.preview_cards(user_id=signed_in_id(request), data=data, reading=reading)
    rows = "".join(f"{line.character.slug},{line.count}\n" for line in cards.lines)
    return {
        "form": UploadForm(),
        "cards": cards,
        "total": sum(line.count for line in cards.lines),
        "missing": sum(line.adds("top-up") for line in cards.lines),
        "confirm": ConfirmImportForm(initial={"rows": f"card,count\n{rows}", "owned": cards.owned}),
    }


def _save(
    request: HttpRequest, *, rows: str, owned: int, overlap: binder_csv.Overlap
) -> HttpResponse:
    user_id, data = signed_in_id(request), rows.encode()
    try:
        added = binder_csv.import_cards(user_id=user_id, data=data, overlap=overlap, owned=owned)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        if refusal.code != "changed":
            return redirect("binder:import")
        return render(request, "binder/import.html", _preview(request, data, Reading()))
    messages.success(request, f"{added} self-reported card{pluralize(added)} added.")
    return redirect("binder:binder")
