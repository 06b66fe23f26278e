"""The view for a projector or a television."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fmsf_site.core.http import public_link
from fmsf_site.core.qr import qr_for
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, pools, rounds, standings, tabs
from tournaments.presenters.snapshot import Snapshot
from tournaments.public.live_page import live_page

LEADERS_SHOWN = 48
"""The rows of standings while it is under way, so that the pairings soon come round again."""


@require_safe
@never_cache
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    return live_page(request, slug, "screen", partial(_slides, request), is_on_show=True)


def _slides(request: HttpRequest, scene: Snapshot) -> dict[str, Any]:
    link = public_link(request, scene.tournament.get_absolute_url())
    context: dict[str, Any] = {"is_still": True, "link": link, "qr": qr_for(link)}
    if not scene.tournament.has_begun:
        return context | tabs.entrants_context(scene, request.user)
    is_over = scene.tournament.status == Tournament.Status.FINISHED
    if not is_over:
        _, batch = rounds.choose_group(scene)
        seated = [row for row in rounds.seats_by_name(scene, batch) if row.table]
        context |= {"batch": batch, "whereabouts": seated if scene.stage.playing else []}
    if scene.stage.system.is_bracket:
        pieces = brackets.split_to_fit(brackets.outlines_of(scene.state), boxes=4, rounds=4)
        context["trees"] = brackets.with_tables(scene, [*filter(_is_of_interest, pieces)])
    else:
        context["grids"] = pools.grids_of(scene)
    has_results = any(len(table.seats) > 1 for _, table in scene.record.tables())
    if is_over or (has_results and not scene.stage.system.is_bracket):
        rows = standings.rows_of(scene.state)[: None if is_over else LEADERS_SHOWN]
        context |= tabs.standings_context(scene) | {"rows": rows}
    return context


def _is_of_interest(tree: brackets.Tree) -> bool:
    """Of a bracket in many pieces, only those in which somebody has yet to play, and its end."""
    is_end = not tree.section or any(one.name == "Final" for one in tree.rounds)
    return is_end or any(box.is_ahead for box in tree.boxes)
