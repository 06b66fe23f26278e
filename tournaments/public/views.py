"""The list of tournaments, a tournament's page, and its big screen for a projector."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fmsf_site.core.http import public_link
from fmsf_site.core.qr import make_qr
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, pools, rounds, standings, tabs, tournaments
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.status import player_status
from tournaments.presenters.table_calls import call_for
from tournaments.services import registration
from tournaments.services.digests import digest
from tournaments.services.permissions import may_run

PAGE_SIZE = 50
LEADERS_SHOWN = 48
"""The rows of standings shown during play. More would keep the pairings off screen too long."""


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED).defer("record")
    past = Paginator(finished, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "tournaments": tournaments.current_tournaments(),
        "past": past,
        "finished": tournaments.with_champions(past),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _live_page(request, slug, "tournament", _page_context, always_public=False)


def _page_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    tournament, me = snapshot.tournament, snapshot.entry_of(request.user.pk)
    context: dict[str, Any] = {"me": me, "may_run": snapshot.is_for_organizer}
    if not tournament.has_begun:
        return context | tabs.entrants_context(snapshot, request.user)
    if me:
        context["call"] = call = call_for(me)
        context["my_status"] = "" if call and call.table else player_status(snapshot, me)
    return context | tabs.tab_context(snapshot, request.GET, me)


@require_safe
@never_cache
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    return _live_page(request, slug, "screen", _slides, always_public=True)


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
    return not tree.section or tree.has_final or any(box.is_pending for box in tree.boxes)


def _live_page(
    request: HttpRequest,
    slug: str,
    name: str,
    get_context: Callable[[HttpRequest, Snapshot], dict[str, Any]],
    *,
    always_public: bool,
) -> HttpResponse:
    """Render the whole page, or for a poll only its live part, or 204 if nothing has changed.

    A poll sends the fingerprint of what it is `showing`, and leaves flash messages to the next
    whole page. With `always_public`, even an organizer sees the public names.
    """
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    showing = _fingerprint(tournament)
    if request.GET.get("showing") == showing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    is_for_organizer = not always_public and may_run(request.user, tournament)
    snapshot = Snapshot(Tournament.objects.get(pk=tournament.pk), is_for_organizer=is_for_organizer)
    context = tabs.heading_context(snapshot) | get_context(request, snapshot)
    template = f"_{name}_now" if "showing" in request.GET else name
    return render(request, f"tournaments/{template}.html", context | {"fingerprint": showing})


def _fingerprint(tournament: Tournament) -> str:
    """Return a hash that changes whenever the tournament's page would, without rendering it."""
    facts: list[object] = [tournament.version, tournament.status, tournament.starts_at]
    facts += [tournament.name, tournament.description, tournament.full_names]
    if not tournament.has_begun:
        entrants = tournament.entrants.aggregate(Count("pk"), Max("pk"), Count("checked_in_at"))
        facts += [entrants, tournament.cap, registration.check_in_is_open(tournament)]
    return digest(facts)
