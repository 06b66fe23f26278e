"""The organizer's list of entrants: edit it, and add walk-ups singly or from a list."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import refusals_as_messages, signed_in_id
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList
from fmsf_site.core.spreadsheets.uploads import Upload
from fmsf_site.core.text import fold_text
from tournaments.decorators import organizer_view
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import with_display_names
from tournaments.roster import presenters
from tournaments.roster.entrant_import import previews
from tournaments.roster.forms import (
    EntrantForm,
    LateEntryForm,
    ListForm,
    SeedForm,
    SeedingForm,
    WalkUpForm,
)
from tournaments.roster.print_views import slip_for
from tournaments.services import claims, entrant_status, registration, roster

PAGE_SIZE = 50


@organizer_view
def entrant_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            _handle_list_action(request, tournament_id=tournament.pk, by=signed_in_id(request))
        return redirect(request.get_full_path())
    search, everybody = request.GET.get("q", ""), presenters.lines_of(tournament)
    found = presenters.search_lines(tournament, everybody, search)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = with_display_names([entrant for _, entrant in page])
    context = {
        "tournament": tournament,
        "page": page,
        "lines": [(number, entrant, str(shown[entrant.pk])) for number, entrant in page],
        "search": search,
        "entered": sum(line.status == Entrant.Status.ENTERED for line in everybody),
        "waiting": sum(line.status == Entrant.Status.WAITING for line in everybody),
        "here": tournament.entrants.exclude(checked_in_at=None).count(),
        "form": SeedingForm(initial={"seeding": tournament.seeding}),
        "is_ranking": presenters.is_seeded_by_hand(tournament),
    }
    return render(request, "tournaments/roster/entrants.html", context)


@organizer_view
def entrant_detail(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, pk=entrant_id)
    form = EntrantForm(request.POST if request.POST.get("do") == "save" else None, entrant=entrant)
    if request.method == "POST" and not form.errors:
        who = {"tournament_id": tournament.pk, "entrant_id": entrant_id}
        with refusals_as_messages(request):
            _handle_entrant_action(request, form, **who, by=signed_in_id(request))
            messages.success(request, f"Done, for {entrant}.")
            return redirect("tournaments:entrants", tournament.slug)
    context: dict[str, Any] = {"tournament": tournament, "entrant": entrant, "form": form}
    if entrant.is_walk_up:
        context["slip"] = slip_for(request, *claims.claims_for([entrant]))
    if tournament.system == Tournament.System.SWISS:
        context["late_form"] = LateEntryForm()
    if presenters.is_seeded_by_hand(tournament) and entrant.status == Entrant.Status.ENTERED:
        rank = roster.in_organizers_order(tournament).index(entrant) + 1
        context["seed_form"] = SeedForm(initial={"rank": rank})
    return render(request, "tournaments/roster/entrant.html", context)


def _handle_list_action(request: HttpRequest, **where: Any) -> None:
    match request.POST.get("do", "").split():
        case ["in" | "out" as way, number] if number.isdecimal() and len(number) < 19:
            roster.set_checked_in(**where, entrant_id=int(number), here=way == "in")
        case ["everybody"]:
            roster.set_checked_in(**where, entrant_id=None, here=True)
        case ["seeding"]:
            roster.set_seeding(**where, **_cleaned_data(SeedingForm(request.POST)))
        case _:
            raise invalid("Choose what to do.")


def _handle_entrant_action(request: HttpRequest, form: EntrantForm, **who: Any) -> None:
    match request.POST.get("do"):
        case "save":
            roster.edit(**who, **form.cleaned_data)
        case "seed":
            roster.set_rank(**who, **_cleaned_data(SeedForm(request.POST)))
        case "let-in":
            roster.admit(**who)
        case "enter-late":
            entrant_status.enter_late(**who, **_cleaned_data(LateEntryForm(request.POST)))
        case "take-back":
            claims.revoke_claim(**who)
        case "remove":
            roster.remove(**who)
        case _:
            raise invalid("Choose what to do.")


def _cleaned_data(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise invalid(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


@organizer_view
def add_entrant(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    initial = {"checked_in": registration.check_in_is_open(tournament)}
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
