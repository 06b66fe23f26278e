"""A player's pages during a tournament: report a paper result, answer a report, and leave."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from fmsf_site.accounts.forms import refusals_on
from fmsf_site.core.http import act_on_post, signed_in_id
from tournaments.control.forms import ResultForm
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import tables_of
from tournaments.services import entrant_status, reports


@login_required
def report(request: HttpRequest, slug: str, table_id: int) -> HttpResponse:
    tournament, user_id = (
        get_object_or_404(Tournament.objects.defer("record"), slug=slug),
        signed_in_id(request),
    )
    mine = tables_of(tournament).filter(ending="", match=None, sides__entrant__user_id=user_id)
    if (table := mine.filter(pk=table_id).first()) is None:
        messages.info(request, "That table is not waiting for a result from you.")
        return redirect(tournament)
    form = ResultForm(request.POST if request.method == "POST" else None, table=table)
    if form.is_valid():
        with refusals_on(form):
            reports.report(
                tournament_id=tournament.pk, table_id=table_id, user_id=user_id, **form.result()
            )
            return redirect(tournament)
    context = {"tournament": tournament, "table": table, "form": form}
    return render(request, "tournaments/control/report.html", context)


@login_required
def answer_report(request: HttpRequest, slug: str, table_id: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    where = {"tournament_id": tournament.pk, "table_id": table_id}
    if "dispute" in request.POST:
        act_on_post(request, reports.dispute, **where)
    else:
        act_on_post(request, reports.confirm, seal=request.POST.get("seal", ""), **where)
    return redirect(tournament)


@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    if request.method != "POST":
        return render(request, "tournaments/control/leave.html", {"tournament": tournament})
    act_on_post(request, entrant_status.leave, tournament_id=tournament.pk)
    return redirect(tournament)
