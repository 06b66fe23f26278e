"""Add walk-ups, who have no account: one at a time, or from an imported list."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id
from fmsf_site.core.spreadsheets.decisions import AmbiguousList
from fmsf_site.core.spreadsheets.uploads import Upload
from fmsf_site.core.text import fold_text
from tournaments.decorators import organizer_view
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.roster.entrant_import import previews
from tournaments.roster.forms import LateEntryForm, ListForm, WalkUpForm
from tournaments.services import check_in, entrant_status, registration, roster


@organizer_view
def add_entrant(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    initial = {"checked_in": check_in.is_open(tournament)}
    form = WalkUpForm(request.POST or None, tournament=tournament, initial=initial)
    if form.is_valid():
        try:
            entrant = _add_walk_up(tournament, form.cleaned_data, by=signed_in_id(request))
        except Refusal as refusal:
            form = _form_with_refusal(form, tournament, refusal)
        else:
            is_waiting = entrant.status == Entrant.Status.WAITING
            where = "on the waiting list" if is_waiting else "entered"
            messages.success(request, f"{entrant} is {where}.")
            return redirect(request.path)
    return render(request, "tournaments/roster/add.html", {"tournament": tournament, "form": form})


@organizer_view
def import_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    is_list = request.method == "POST" and not {"sealed", "kept"} & request.POST.keys()
    form = ListForm(request.POST, request.FILES) if is_list else ListForm()
    context: dict[str, Any] = {"tournament": tournament, "form": form}
    try:
        if "sealed" in request.POST:
            count = _import_previewed(request, tournament)
            messages.success(request, f"Added {count} entrant{pluralize(count)}.")
            return redirect("tournaments:entrants", tournament.slug)
        if "kept" in request.POST:
            upload = Upload.resume(request, "entrants", signed_in_id(request))
            if upload.is_pasted:
                form.initial["pasted"] = upload.data.decode()
        elif form.is_valid():
            upload = Upload("entrants", signed_in_id(request), form.cleaned_data["list"])
            upload.is_pasted = not request.FILES
        else:
            upload = None
        if upload:
            context["upload"] = upload
            context["preview"] = previews.preview(tournament, upload.data, upload.reading)
    except AmbiguousList:
        pass  # The template shows the questions in `upload.reading`.
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return render(request, "tournaments/roster/import.html", context)


@transaction.atomic
def _add_walk_up(tournament: Tournament, data: dict[str, Any], *, by: int) -> Entrant:
    walk_up = roster.WalkUp(
        data["name"], data["email"], data.get("club", ""), data["namesakes"] or 0
    )
    (entrant,) = roster.add(
        tournament_id=tournament.pk,
        walk_ups=[walk_up],
        checked_in=data.get("checked_in", False),
        by=by,
    )
    if entrant.status == Entrant.Status.ABSENT:
        choices = {name: data.get(name, False) for name in LateEntryForm.base_fields}
        entrant_status.enter_late(
            tournament_id=tournament.pk, entrant_id=entrant.pk, by=by, **choices
        )
    return entrant


def _form_with_refusal(form: WalkUpForm, tournament: Tournament, refusal: Refusal) -> WalkUpForm:
    """Add the error. After a warning of a namesake, the returned form will accept that name."""
    if refusal.code != "double":
        form.add_error(None, refusal.detail)
        return form
    namesakes = roster.name_counts(tournament)[fold_text(form.cleaned_data["name"])]
    form = WalkUpForm(form.cleaned_data | {"namesakes": namesakes}, tournament=tournament)
    form.add_error("name", f"{refusal.detail} If this is somebody else, tap Add again.")
    return form


@transaction.atomic
def _import_previewed(request: HttpRequest, tournament: Tournament) -> int:
    registration.lock_for_registration(tournament.pk)
    ticked = request.POST.getlist("double")
    walk_ups = previews.confirmed_walk_ups(tournament, request.POST["sealed"], doubles=ticked)
    roster.add(
        tournament_id=tournament.pk,
        walk_ups=walk_ups,
        checked_in="checked_in" in request.POST,
        by=signed_in_id(request),
    )
    return len(walk_ups)
