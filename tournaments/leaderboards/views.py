from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from binder.services import collections
from fmsf_site.core.http import act_on_post
from games.lobby.presenters import chosen_game, game_tabs
from tournaments.leaderboards import presenters
from tournaments.models.tournaments import Tournament
from tournaments.systems.rating_formula import PROVISIONAL_BELOW

PAGE_SIZE = 50
LATEST_EVENTS = 5


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    game, season = chosen_game(request), presenters.season_or_404(request.GET.get("season", ""))
    context = {
        **game_tabs(game),
        **_page_context(request, presenters.ratings(game.name, season)),
        "season": season,
        "seasons": presenters.seasons(),
        "events": presenters.rated_tournaments(game.name)[:LATEST_EVENTS],
    }
    return render(request, "tournaments/leaderboards/ratings.html", context)


@require_safe
def event_board(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    context = {
        "tournament": tournament,
        **_page_context(request, presenters.event_board(tournament)),
    }
    return render(request, "tournaments/leaderboards/event.html", context)


@require_safe
def collectors(request: HttpRequest) -> HttpResponse:
    context = _page_context(request, presenters.collectors_board())
    return render(request, "tournaments/leaderboards/collectors.html", context)


@login_required
def join_collectors(request: HttpRequest) -> HttpResponse:
    act_on_post(request, collections.set_on_board, on_board="on" in request.POST)
    return redirect("tournaments:collectors")


def _page_context(request: HttpRequest, lines: Any) -> dict[str, Any]:
    """Return one page of a board, and the visitor's own line, whichever page it is on."""
    mine, ahead = presenters.find_line(lines, request.user.pk)
    return {
        "standings": Paginator(lines, PAGE_SIZE).get_page(request.GET.get("page")),
        "mine": mine,
        "my_page": ahead // PAGE_SIZE + 1,
        "provisional_below": PROVISIONAL_BELOW,
    }
