"""The control page, its open tables, and the full lists of results, players and history."""

from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from fmsf_site.accounts.forms import refusals_on
from fmsf_site.core.http import refusals_as_messages, signed_in_id
from tournaments.control.forms import OrganizerResultForm
from tournaments.control.presenters import ControlPanel, result_of
from tournaments.decorators import organizer_view, organizer_view_once_begun, redirect_to_control
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.tables import tables_of
from tournaments.services import advance, results, seat_changes

RECENT_ITEMS = 5
PAGE_SIZE = 50
TABLES_PER_PAGE = 24
REDRAW_SECONDS = 20
"""How often an unchanged page is redrawn, since lateness and arrivals bump no version."""


@organizer_view
def control(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        return _handle_button(request, tournament)
    showing = f"{tournament.version}-{timezone.now().timestamp() // REDRAW_SECONDS:.0f}"
    if request.GET.get("showing") == showing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    panel = ControlPanel(tournament, request.GET.get("q", ""))
    context = {"tournament": tournament, "panel": panel, "showing": showing}
    if tournament.has_begun:
        page = Paginator(panel.found_tables(), TABLES_PER_PAGE).get_page(request.GET.get("page"))
        latest = panel.decided()[: RECENT_ITEMS * (2 if panel.search else 1)]
        context |= {
            "page": page,
            "late": [one for one in page if one.trouble],
            "playing": [one for one in page if not one.trouble],
            "results": panel.with_descriptions(latest),
            "corrections": panel.corrections()[:RECENT_ITEMS],
        }
    context["history"] = panel.history()[:RECENT_ITEMS]
    return render(request, "tournaments/control/control.html", context)


@organizer_view_once_begun
def result_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    panel = ControlPanel(tournament, request.GET.get("q", ""))
    page = Paginator(panel.decided(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "panel": panel, "page": page}
    context |= {"results": panel.with_descriptions(page), "corrections": panel.corrections()}
    return render(request, "tournaments/control/results.html", context)


@organizer_view_once_begun
def player_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    panel = ControlPanel(tournament, request.GET.get("q", ""))
    page = Paginator(panel.found_players, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "panel": panel, "page": page}
    return render(request, "tournaments/control/players.html", context)


@organizer_view_once_begun
def player_detail(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    panel = ControlPanel(tournament)
    me = next((one for one in panel.found_players if one.entrant.pk == entrant_id), None)
    if me is None:
        raise Http404
    still_in = set(panel.stage.active)
    may_swap = entrant_id in still_in and tournament.status == Tournament.Status.RUNNING
    others = [
        one.entrant for one in panel.found_players if one != me and one.entrant.pk in still_in
    ]
    context = {
        "tournament": tournament,
        "player": me,
        "table": tournament.tables.filter(ending="", sides__entrant=entrant_id).first(),
        "others": others if may_swap else [],
        "results": panel.with_descriptions(panel.decided().filter(sides__entrant=entrant_id)),
    }
    return render(request, "tournaments/control/player.html", context)


@organizer_view
def history(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    deeds = ControlPanel(tournament).history()
    page = Paginator(deeds, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "page": page}
    return render(request, "tournaments/control/history.html", context)


def _handle_button(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by, step = signed_in_id(request), request.POST.get("step", "")
    with refusals_as_messages(request):
        if step == "start":
            advance.start_now(tournament_id=tournament.pk, by=by)
        elif step in ("pause", "resume"):
            advance.set_paused(tournament_id=tournament.pk, paused=step == "pause", by=by)
        else:
            advance.go_ahead(tournament_id=tournament.pk, step=step, by=by)

    return redirect_to_control(tournament)


@organizer_view_once_begun
def enter_result(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    """Enter a result. The query string may prefill the form, so that it takes only two taps."""
    table = tables_of(tournament).filter(pk=table_id).first()
    if table is None or table.ending:
        messages.warning(request, f"Nothing was changed. {_why_not_open(table)}")
        return redirect_to_control(tournament, request.GET.get("page"))
    is_sent = request.method == "POST"
    form = OrganizerResultForm(request.POST if is_sent else request.GET or None, table=table)
    if is_sent and form.is_valid():
        with refusals_on(form):
            results.enter(
                tournament_id=tournament.pk,
                table_id=table_id,
                drop_absent=form.cleaned_data["drop_absent"],
                by=signed_in_id(request),
                **form.result(),
            )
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
def move_table(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        seat_changes.move_table(
            tournament_id=tournament.pk,
            table_id=table_id,
            online=request.POST.get("to") == "online",
            by=signed_in_id(request),
        )

    return redirect_to_control(tournament, request.GET.get("page"))


def _why_not_open(table: Table | None) -> str:
    if table is None:
        return "That table has been paired again, or called off."
    return f"Table {table.station} has its result already: {_describe(table)}."


def _describe(table: Table) -> str:
    names = {side.entrant_id: str(side.entrant) for side in table.sides.all()}
    return results.describe_result(result_of(table), names)
