"""The list of tournaments, a tournament's page, and its big screen for a projector."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fmsf_site.core.http import public_link
from fmsf_site.core.polling import paced
from fmsf_site.core.qr import make_qr
from games.availability import hidden_games
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, pools, rounds, standings, tabs, tournaments
from tournaments.presenters.snapshot import Snapshot
from tournaments.public.own_parts import with_own_parts
from tournaments.public.revisions import Revision, look_up, revision_of
from tournaments.services.permissions import may_run, may_see_entrants

PAGE_SIZE = 50
LEADERS_SHOWN = 48
"""The rows of standings shown during play. More would keep the pairings off screen too long."""


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED).defer("record")
    finished = finished.exclude(game__in=hidden_games())
    past = Paginator(finished, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "tournaments": tournaments.current_tournaments(),
        "past": past,
        "finished": tournaments.with_champions(past),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
@paced
def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _live_page(request, slug, "tournament", _own_page, always_public=False)


def _own_page(request: HttpRequest, revision: Revision) -> str:
    snapshot, template = revision.snapshot, "tournaments/_tournament_now.html"
    me = snapshot.entry_of(request.user.pk)
    if snapshot.tournament.has_begun:
        shared = revision.render(
            template, tabs.tab_context, tabs.part_for(snapshot, request.GET, me)
        )
    else:
        with_names = may_see_entrants(request.user, snapshot.tournament)
        shared = revision.render(template, tabs.entrants_context, with_names)
    return with_own_parts(shared, request, snapshot, me)


@require_safe
@never_cache
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    return _live_page(request, slug, "screen", _screen, always_public=True)


def _screen(request: HttpRequest, revision: Revision) -> str:
    tournament = revision.snapshot.tournament
    link = public_link(request, tournament.get_absolute_url())
    with_names = may_see_entrants(request.user, tournament)
    return revision.render("tournaments/_screen_now.html", _slides, link, with_names)


def _slides(snapshot: Snapshot, link: str, with_names: bool) -> dict[str, Any]:
    context: dict[str, Any] = {"is_static": True, "link": link, "qr": make_qr(link)}
    if not snapshot.tournament.has_begun:
        return context | tabs.entrants_context(snapshot, with_names)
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
    get_live_part: Callable[[HttpRequest, Revision], str],
    *,
    always_public: bool,
) -> HttpResponse:
    """Render the whole page, or for a poll only its live part, or 204 if nothing has changed.

    A poll sends the fingerprint of what it is `showing`, and leaves flash messages to the next
    whole page. With `always_public`, even an organizer sees the public names.
    """
    showing = request.GET.get("showing")
    tournament, fingerprint = look_up(slug, is_poll=showing is not None)
    if showing == fingerprint.whole:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    revision = revision_of(
        tournament.pk,
        fingerprint,
        is_for_organizer=not always_public and may_run(request.user, tournament),
        check_names=showing is None,
    )
    if showing == revision.fingerprint.whole:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    live_part = get_live_part(request, revision)
    if showing is not None:
        return HttpResponse(live_part)
    context = {"tournament": tournament, "live_part": mark_safe(live_part)}
    return render(request, f"tournaments/{name}.html", context)
