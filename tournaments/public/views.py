"""The list of tournaments, and a tournament's page."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fmsf_site.core.http import public_link
from fmsf_site.core.qr import make_qr
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, pools, rounds, standings, tabs, tournaments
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


LEADERS_SHOWN = 48
"""The rows of standings shown during play. More would keep the pairings off screen too long."""


@require_safe
@never_cache
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    return live_page(request, slug, "screen", partial(_slides, request), always_public=True)


def _slides(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    link = public_link(request, snapshot.tournament.get_absolute_url())
    context: dict[str, Any] = {"is_static": True, "link": link, "qr": make_qr(link)}
    if not snapshot.tournament.has_begun:
        return context | tabs.entrants_context(snapshot, request.user)
    is_over = snapshot.tournament.status == Tournament.Status.FINISHED
    if not is_over:
        _, group = rounds.choose_group(snapshot)
        seated = [row for row in rounds.seats_by_name(snapshot, group) if row.table]
        context |= {"group": group, "player_seats": seated if snapshot.stage.playing else []}
    if snapshot.stage.system.is_bracket:
        pieces = brackets.split_to_fit(brackets.outlines_of(snapshot.state), boxes=4, rounds=4)
        context["trees"] = brackets.with_tables(snapshot, [*filter(_is_worth_showing, pieces)])
    else:
        context["grids"] = pools.grids_of(snapshot)
    has_results = any(len(table.seats) > 1 for _, table in snapshot.record.tables())
    if is_over or (has_results and not snapshot.stage.system.is_bracket):
        rows = standings.rows_of(snapshot.state)[: None if is_over else LEADERS_SHOWN]
        context |= tabs.standings_context(snapshot) | {"rows": rows}
    return context


def _is_worth_showing(tree: brackets.Tree) -> bool:
    """Whether a piece of a bracket holds the final, or a match that is yet to be decided."""
    is_end = not tree.section or any(one.name == "Final" for one in tree.rounds)
    return is_end or any(box.is_pending for box in tree.boxes)
