"""The control page, its buttons, and the longer lists behind it."""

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
"""Tables become late, and players arrive, without any change to the tournament."""


@organizer_view
def control(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        return _act(request, tournament)
    showing = f"{tournament.version}-{timezone.now().timestamp() // REDRAW_SECONDS:.0f}"
    if request.GET.get("showing") == showing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    overview = ControlPanel(tournament, request.GET.get("q", ""))
    context = {"tournament": tournament, "overview": overview, "showing": showing}
    if tournament.has_begun:
        tables = Paginator([*overview.late, *overview.playing], TABLES_PER_PAGE)
        page = tables.get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "late": [one for one in page if one.trouble],
            "playing": [one for one in page if not one.trouble],
            "results": overview.in_words(
                overview.decided()[: RECENT_ITEMS * (1 + bool(overview.search))]
            ),
            "corrections": overview.corrections()[:RECENT_ITEMS],
        }
    context["history"] = overview.history()[:RECENT_ITEMS]
    return render(request, "tournaments/control/control.html", context)


@organizer_view_once_begun
def results(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    overview = ControlPanel(tournament, request.GET.get("q", ""))
    page = Paginator(overview.decided(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "overview": overview, "page": page}
    context |= {"results": overview.in_words(page), "corrections": overview.corrections()}
    return render(request, "tournaments/control/results.html", context)


@organizer_view_once_begun
def players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    overview = ControlPanel(tournament, request.GET.get("q", ""))
    page = Paginator(overview.found_players, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "overview": overview, "page": page}
    return render(request, "tournaments/control/players.html", context)


@organizer_view_once_begun
def player(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    overview = ControlPanel(tournament)
    me = next((one for one in overview.found_players if one.entrant.pk == entrant_id), None)
    if me is None:
        raise Http404
    still_in = set(overview.stage.active)
    may_swap = entrant_id in still_in and tournament.status == Tournament.Status.RUNNING
    others = [
        one.entrant for one in overview.found_players if one != me and one.entrant.pk in still_in
    ]
    context = {
        "tournament": tournament,
        "player": me,
        "table": tournament.tables.filter(ending="", sides__entrant=entrant_id).first(),
        "others": others if may_swap else [],
        "results": overview.in_words(overview.decided().filter(sides__entrant=entrant_id)),
    }
    return render(request, "tournaments/control/player.html", context)


@organizer_view
def history(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = Paginator(ControlPanel(tournament).history(), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {"tournament": tournament, "page": page}
    return render(request, "tournaments/control/history.html", context)


def _act(request: HttpRequest, tournament: Tournament) -> HttpResponse:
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
