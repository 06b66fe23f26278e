"""A fan's binder, shared page, import and export."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from binder.forms import ConfirmImportForm, FilterForm
from binder.models.cards import Character
from binder.models.collections import Collector
from binder.models.site_settings import current_site
from binder.presenters import pockets
from binder.presenters.collections import collector_of
from binder.services import binder_csv, collections
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import act_on_post, download_response, public_link, signed_in_id
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv
from fmsf_site.core.spreadsheets.uploads import Upload, UploadForm, preview_context


@require_safe
@login_required
def binder(request: HttpRequest) -> HttpResponse:
    user_id, wanted = signed_in_id(request), FilterForm(request.GET).to_filter()
    mine = pockets.owned_first(pockets.pockets_of(user_id))
    sections = pockets.group_by_set(mine, wanted, pockets.finishes_of(user_id))
    sections.sort(key=lambda section: not section.owned)  # No empty set hides a first card.
    page, shown = pockets.paginate_sections(sections, request.GET.get("page"))
    starters = [pocket.character for pocket in mine if pocket.character.is_starter]
    context = {
        "page": page,
        "sections": shown,
        "wanted": wanted,
        "is_filtered": wanted.q or wanted.kind or wanted.set or wanted.show not in ("", "all"),
        "shows": list(pockets.SHOW_FILTERS),
        "kinds": Character.Kind.choices,
        "sets": pockets.sets_among(mine),
        "owned": [pocket.character for pocket in mine if pocket.count],
        "starters": starters if current_site().shows_starter_set else [],
    }
    return render(request, "binder/binder.html", context)


@require_safe
@never_cache
def shared(request: HttpRequest, key: str) -> HttpResponse:
    """Show only the cards. Where and when they were won would tell where a child has been."""
    owner = get_object_or_404(Collector, share_key=key, user__is_active=True).user
    theirs, finishes = pockets.pockets_of(owner.pk), pockets.finishes_of(owner.pk)
    owned = pockets.group_by_set(
        pockets.owned_first(theirs), pockets.PocketFilter(show="owned"), finishes
    )
    page, shown = pockets.paginate_sections(owned, request.GET.get("page"))
    context = {"owner": owner, "page": page, "sections": shown, "is_shared": True}
    response = render(request, "binder/shared.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_required
def sharing(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        act_on_post(request, collections.set_sharing, sharing="on" in request.POST)
        return redirect("binder:sharing")
    path = collector_of(signed_in_id(request)).get_absolute_url()
    return render(request, "binder/sharing.html", {"link": path and public_link(request, path)})


@require_safe
@login_required
def export(request: HttpRequest) -> HttpResponse:
    rows = binder_csv.export_rows(signed_in_id(request))
    return download_response(write_csv(rows), "binder.csv", CSV)


@login_required
def import_cards(request: HttpRequest) -> HttpResponse:
    confirmed = ConfirmImportForm(request.POST)
    if confirmed.is_valid():
        return _save_import(request, **confirmed.cleaned_data)
    context = preview_context(request, "cards", _preview_import)
    status = HTTPStatus.BAD_REQUEST if context.get("is_invalid") else HTTPStatus.OK
    return render(request, "binder/import.html", context, status=status)


def _preview_import(upload: Upload) -> dict[str, object]:
    cards = binder_csv.preview_cards(
        user_id=upload.user_id, data=upload.data, reading=upload.reading
    )
    rows = "".join(f"{line.character.slug},{line.count}\n" for line in cards.lines)
    return {
        "form": UploadForm(),
        "cards": cards,
        "total": sum(line.count for line in cards.lines),
        "missing": sum(line.adds("top-up") for line in cards.lines),
        "confirm": ConfirmImportForm(initial={"rows": f"card,count\n{rows}", "owned": cards.owned}),
    }


def _save_import(
    request: HttpRequest, *, rows: str, owned: int, overlap: binder_csv.Overlap
) -> HttpResponse:
    user_id, data = signed_in_id(request), rows.encode()
    try:
        added = binder_csv.import_cards(user_id=user_id, data=data, overlap=overlap, owned=owned)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        if refusal.code != "changed":
            return redirect("binder:import")
        return render(
            request, "binder/import.html", _preview_import(Upload("cards", user_id, data))
        )
    messages.success(request, f"{added} self-reported card{pluralize(added)} added.")
    return redirect("binder:binder")
