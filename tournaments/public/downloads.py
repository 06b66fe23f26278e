"""What is taken away: sheets to print, and results to keep."""

import json
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from fmsf_site.core.http import download
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, exports, pools, rounds, standings, tabs
from tournaments.presenters.snapshot import Snapshot
from tournaments.public.live_page import heading_context
from tournaments.services.permissions import may_run


@require_safe
def sheets(request: HttpRequest, slug: str, what: str) -> HttpResponse:
    """Sheets are hung up and handed out, so they have the public's names."""
    if what not in _SHEETS:
        raise Http404
    scene = Snapshot(get_object_or_404(Tournament, slug=slug))
    context = {**heading_context(scene), "is_still": True, "now": timezone.now()}
    if scene.tournament.has_begun:
        context |= _SHEETS[what](scene, request.GET.get("part", ""))
    return render(request, f"tournaments/print/{what}.html", context)


@require_safe
def export(request: HttpRequest, slug: str, form: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    scene = Snapshot(tournament, is_for_organizer=may_run(request.user, tournament))
    if not scene.tournament.has_begun:
        raise Http404
    if form == "record":
        line = json.dumps(exports.named_record(scene), ensure_ascii=True) + "\n"
        return download(line.encode(), f"{slug}.jsonl", "application/jsonl")
    if form == "csv":
        return download(write_csv(exports.standings_sheet(scene)), f"{slug}-standings.csv", CSV)
    if form == "tables":
        return download(write_csv(exports.tables_sheet(scene)), f"{slug}-tables.csv", CSV)
    raise Http404


def _pairings(scene: Snapshot, part: str) -> dict[str, Any]:
    _, batch = rounds.choose_group(scene, part)
    if batch is None:
        return {}
    return {
        "batch": batch,
        "boxes": rounds.boxes_of(scene, batch.table_ids),
        "whereabouts": [row for row in rounds.seats_by_name(scene, batch) if row.table],
    }


def _slips(scene: Snapshot, part: str) -> dict[str, Any]:
    on_paper = scene.tables(ending="", match=None).order_by("station")
    return {"boxes": rounds.boxes_of(scene, list(on_paper.values_list("pk", flat=True)))}


def _pools(scene: Snapshot, part: str) -> dict[str, Any]:
    return {"grids": pools.grids_of(scene)}


def _bracket(scene: Snapshot, part: str) -> dict[str, Any]:
    return {"trees": brackets.split_to_fit(brackets.trees_of(scene), boxes=16, rounds=5)}


def _standings(scene: Snapshot, part: str) -> dict[str, Any]:
    return tabs.standings_context(scene) | {"rows": standings.rows_of(scene.state)}


_SHEETS: dict[str, Callable[[Snapshot, str], dict[str, Any]]] = {
    "pairings": _pairings,
    "slips": _slips,
    "pools": _pools,
    "bracket": _bracket,
    "standings": _standings,
}
