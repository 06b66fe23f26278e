from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import signed_in_id
from tournaments.decorators import organizer_view
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import with_display_names
from tournaments.roster import presenters
from tournaments.roster.forms import EntrantForm, LateEntryForm, SeedForm, SeedingForm
from tournaments.roster.print_views import slip_for
from tournaments.services import claims, entrant_status, roster

PAGE_SIZE = 50


@organizer_view
def entrant_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        try:
            _handle_list_action(
                request, {"tournament_id": tournament.pk, "by": signed_in_id(request)}
            )
        except Refusal as refusal:
            messages.error(request, refusal.detail)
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
        try:
            _handle_entrant_action(request, form, who | {"by": signed_in_id(request)})
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        else:
            messages.success(request, f"Done, for {entrant}.")
            return redirect("tournaments:entrants", tournament.slug)
    context: dict[str, Any] = {"tournament": tournament, "entrant": entrant, "form": form}
    if entrant.name and not entrant.user_id:
        context["slip"] = slip_for(request, *claims.claims_for([entrant]))
    if tournament.system == Tournament.System.SWISS:
        context["late_form"] = LateEntryForm()
    if presenters.is_seeded_by_hand(tournament) and entrant.status == Entrant.Status.ENTERED:
        rank = roster.in_organizers_order(tournament).index(entrant) + 1
        context["seed_form"] = SeedForm(initial={"rank": rank})
    return render(request, "tournaments/roster/entrant.html", context)


def _handle_list_action(request: HttpRequest, where: dict[str, Any]) -> None:
    match request.POST.get("do", "").split():
        case ["in" | "out" as way, number] if number.isdecimal() and len(number) < 19:
            roster.set_checked_in(**where, entrant_id=int(number), here=way == "in")
        case ["everybody"]:
            roster.set_checked_in(**where, entrant_id=None, here=True)
        case ["seeding"]:
            roster.set_seeding(**where, **_cleaned_data(SeedingForm(request.POST)))
        case _:
            raise invalid("Choose what to do.")


def _handle_entrant_action(request: HttpRequest, form: EntrantForm, who: dict[str, Any]) -> None:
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
