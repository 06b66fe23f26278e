from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from binder.base.web import act_on_post
from games.queries import decider_of
from tournaments import queries
from tournaments.models import Tournament
from tournaments.presenting import drawn_bracket, fingerprint
from tournaments.services import registering
from tournaments.systems.ratings import PROVISIONAL_BELOW

PAGE_SIZE = 50


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    past = Paginator(queries.past_tournaments(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tournaments": queries.current_tournaments(), "past": past}
    return render(request, "tournaments/list.html", context)


@require_safe
def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    showing = fingerprint(tournament)
    if request.GET.get("showing") == showing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    entrants = queries.entrants_of(tournament)
    me = next((e for e in entrants if e.user_id and e.user_id == request.user.pk), None)
    my_table = me and tournament.tables.filter(ending="", sides__entrant=me).first()
    context = {
        "tournament": tournament,
        "fingerprint": showing,
        "entrants": entrants,
        "champion": next((entrant for entrant in entrants if entrant.place == 1), None),
        "rounds": drawn_bracket(tournament, entrants) if tournament.has_begun else [],
        "me": me,
        "my_match": my_table and decider_of(my_table.match),
        "i_am_out": me and me.sides.filter(won=False).exclude(table__ending="").exists(),
    }
    return render(request, "tournaments/tournament.html", context)


@login_required
def register(request: HttpRequest, slug: str) -> HttpResponse:
    return _act(request, slug, registering.register)


@login_required
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    return _act(request, slug, registering.withdraw)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    standings = Paginator(queries.standings_of("fmsf"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"standings": standings, "provisional_below": PROVISIONAL_BELOW}
    return render(request, "tournaments/leaderboard.html", context)


def _act(request: HttpRequest, slug: str, service: Callable[..., object]) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    act_on_post(request, service, tournament_id=tournament.pk)
    return redirect(tournament)
