"""The list of tournaments, and a tournament's page."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.presenters import tabs, tournaments
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.status import player_status
from tournaments.presenters.table_calls import call_for
from tournaments.public.live_page import live_page

PAGE_SIZE = 50


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    past = Paginator(tournaments.past_tournaments(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "tournaments": tournaments.current_tournaments(),
        "past": past,
        "finished": tournaments.with_champions(past),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    return live_page(
        request, slug, "tournament", partial(_page_context, request), always_public=False
    )


def _page_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    tournament, me = snapshot.tournament, snapshot.entry_of(request.user.pk)
    context: dict[str, Any] = {"me": me, "may_run": snapshot.is_for_organizer}
    if not tournament.has_begun:
        return context | tabs.entrants_context(snapshot, request.user)
    if me:
        context["call"] = call = call_for(me)
        context["my_status"] = "" if call and call.table else player_status(snapshot, me)
    return context | tabs.tab_context(snapshot, request.GET, me)
