"""The control page, and the full lists of results, players and history that it links to."""

from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id
from tournaments.control.presenters import ControlPanel
from tournaments.decorators import organizer_view, organizer_view_once_begun, redirect_to_control
from tournaments.models.tournaments import Tournament
from tournaments.services import advance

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
        tables = Paginator([*panel.late, *panel.playing], TABLES_PER_PAGE)
        page = tables.get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "late": [one for one in page if one.trouble],
            "playing": [one for one in page if not one.trouble],
            "results": panel.with_descriptions(
                panel.decided()[: RECENT_ITEMS * (1 + bool(panel.search))]
            ),
            "corrections": panel.corrections()[:RECENT_ITEMS],
        }
    context["history"] = panel.history()[:RECENT_ITEMS]
    return render(request, "tournaments/control/control.html", context)


@organizer_view_once_begun
def results(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    panel = ControlPanel(tournament, request.GET.get("q", ""))
    page = Paginator(panel.decided(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "panel": panel, "page": page}
    context |= {"results": panel.with_descriptions(page), "corrections": panel.corrections()}
    return render(request, "tournaments/control/results.html", context)


@organizer_view_once_begun
def players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    panel = ControlPanel(tournament, request.GET.get("q", ""))
    page = Paginator(panel.found_players, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "panel": panel, "page": page}
    return render(request, "tournaments/control/players.html", context)


@organizer_view_once_begun
def player(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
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
    page = Paginator(ControlPanel(tournament).history(), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {"tournament": tournament, "page": page}
    return render(request, "tournaments/control/history.html", context)


def _handle_button(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by, step = signed_in_id(request), request.POST.get("step", "")
    try:
        if step == "start":
            advance.start_now(tournament_id=tournament.pk, by=by)
        elif step in ("pause", "resume"):
            advance.set_paused(tournament_id=tournament.pk, paused=step == "pause", by=by)
        else:
            advance.go_ahead(tournament_id=tournament.pk, step=step, by=by)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect_to_control(tournament)
