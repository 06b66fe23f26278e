from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.presenters import tabs, tournaments
from tournaments.presenters.progress import prospects_of
from tournaments.presenters.scene import Scene
from tournaments.presenters.table_calls import call_to
from tournaments.public.live import live_page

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
    return live_page(request, slug, "tournament", partial(_page, request), is_on_show=False)


def _page(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    tournament, me = scene.tournament, scene.entry_of(request.user.pk)
    context: dict[str, Any] = {"me": me, "may_run": scene.is_for_organizer}
    if not tournament.has_begun:
        return context | tabs.field_context(scene, request.user)
    if me:
        context["call"] = call = call_to(me)
        context["prospects"] = "" if call and call.table else prospects_of(scene, me)
    return context | tabs.chosen_tab(scene, request.GET, me)
