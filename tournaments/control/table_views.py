"""An organizer's pages for an open table: enter its result, or move it online or to paper."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id
from tournaments.control.forms import OrganizerResultForm
from tournaments.control.presenters import ControlPanel, result_of
from tournaments.decorators import organizer_view_once_begun, redirect_to_control
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import tables_of
from tournaments.services import results, seat_changes


@organizer_view_once_begun
def result(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    """Enter a result. The query string may prefill the form, so that it takes only two taps."""
    table = tables_of(tournament).filter(pk=table_id).first()
    if table is None or table.ending:
        messages.warning(request, f"Nothing was changed. {_why_not_open(table)}")
        return redirect_to_control(tournament, request.GET.get("page"))
    is_sent = request.method == "POST"
    form = OrganizerResultForm(request.POST if is_sent else request.GET or None, table=table)
    if is_sent and form.is_valid():
        try:
            results.enter(
                tournament_id=tournament.pk,
                table_id=table_id,
                drop_absent=form.cleaned_data["drop_absent"],
                by=signed_in_id(request),
                **form.result(),
            )
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            if decided := tables_of(tournament).filter(pk=table_id).first():
                messages.success(request, f"Table {table.station}: {_describe(decided)}.")
            return redirect_to_control(tournament, request.GET.get("page"))
    context = {
        "tournament": tournament,
        "table": table,
        "form": form,
        "open": ControlPanel(tournament).open_table_for(table),
        "may_go_online": all(side.entrant.user_id for side in table.sides.all()),
    }
    return render(request, "tournaments/control/table.html", context)


@organizer_view_once_begun
@require_POST
def move(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    try:
        seat_changes.move_table(
            tournament_id=tournament.pk,
            table_id=table_id,
            online=request.POST.get("to") == "online",
            by=signed_in_id(request),
        )
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect_to_control(tournament, request.GET.get("page"))


def _why_not_open(table: Table | None) -> str:
    if table is None:
        return "That table has been paired again, or called off."
    return f"Table {table.station} has its result already: {_describe(table)}."


def _describe(table: Table) -> str:
    names = {side.entrant_id: str(side.entrant) for side in table.sides.all()}
    return results.describe_result(result_of(table), names)
