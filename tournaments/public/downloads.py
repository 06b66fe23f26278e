"""Sheets to print, and results to download."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from fmsf_site.core.http import download_response
from fmsf_site.core.spreadsheets.sheets import CSV, write_csv
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, exports, pools, rounds, standings, tabs
from tournaments.presenters.snapshot import Snapshot
from tournaments.services.permissions import may_run


@require_safe
def sheets(request: HttpRequest, slug: str, what: str) -> HttpResponse:
    """Render a printable sheet. It gets hung up or handed out, so it has the public names."""
    if what not in ("pairings", "slips", "pools", "bracket", "standings"):
        raise Http404
    snapshot = Snapshot(get_object_or_404(Tournament, slug=slug))
    context = {**tabs.heading_context(snapshot), "is_static": True, "now": timezone.now()}
    if snapshot.tournament.has_begun:
        context |= _sheet_context(snapshot, what, request.GET.get("part", ""))
    return render(request, f"tournaments/print/{what}.html", context)


@require_safe
def export(request: HttpRequest, slug: str, form: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    snapshot = Snapshot(tournament, is_for_organizer=may_run(request.user, tournament))
    if not snapshot.tournament.has_begun:
        raise Http404
    if form == "record":
        line = json.dumps(exports.named_record(snapshot), ensure_ascii=True) + "\n"
        return download_response(line.encode(), f"{slug}.jsonl", "application/jsonl")
    if form == "csv":
        name, rows = "standings", exports.standings_sheet(snapshot)
    elif form == "tables":
        name, rows = "tables", exports.tables_sheet(snapshot)
    else:
        raise Http404
    return download_response(write_csv(rows), f"{slug}-{name}.csv", CSV)


def _sheet_context(snapshot: Snapshot, what: str, part: str) -> dict[str, Any]:
    if what == "standings":
        return tabs.standings_context(snapshot) | {"rows": standings.rows_of(snapshot.state)}
    if what == "bracket":
        return {"trees": brackets.split_to_fit(brackets.trees_of(snapshot), boxes=16, rounds=5)}
    if what == "pools":
        return {"grids": pools.grids_of(snapshot)}
    if what == "slips":
        on_paper = snapshot.tables(ending="", match=None).order_by("station")
        return {"boxes": [rounds.box_of(snapshot, table) for table in on_paper]}
    _, group = rounds.choose_group(snapshot, part)
    if group is None:
        return {}
    return {
        "group": group,
        "boxes": rounds.boxes_of(snapshot, group.table_ids),
        "player_seats": [row for row in rounds.seats_by_name(snapshot, group) if row.table],
    }
