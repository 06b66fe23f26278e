"""Add a viewer's own parts to a tournament's shared page.

The shared page has a comment where each part goes, and `data-entrant` before the class of each
player's line. Users' text can imitate neither, since its `<` and `"` are escaped.
"""

from django.http import HttpRequest
from django.template.loader import render_to_string

from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters import standings, tabs
from tournaments.presenters.registration import entry_context
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.status import player_status
from tournaments.presenters.table_calls import call_for, may_be_called
from tournaments.systems.record import departed_entrants


def with_own_parts(page: str, request: HttpRequest, snapshot: Snapshot, me: Entrant | None) -> str:
    tournament = snapshot.tournament
    if tournament.status == Tournament.Status.REGISTERING:
        context = entry_context(tournament, request.user.pk)
        panel = render_to_string("tournaments/registration/_entry.html", context, request)
        page = page.replace("<!--my entry-->", panel)
    if me is None:
        return page
    if tournament.has_begun:
        page = page.replace("<!--my table-->", _my_table(request, snapshot, me))
    if "<!--my place-->" in page and f'id="place-of-{me.pk}"' not in page:
        page = page.replace("<!--my place-->", _my_place(snapshot, me))
    line = f'data-entrant="{me.pk}" class="'
    return page.replace(line, f"{line}mine ")


def _my_table(request: HttpRequest, snapshot: Snapshot, me: Entrant) -> str:
    call = call_for(me, snapshot.entrants) if me.pk in may_be_called(snapshot.state) else None
    record = snapshot.record
    context = {
        "tournament": snapshot.tournament,
        "me": me,
        "call": call,
        "my_status": "" if call and call.table else player_status(snapshot, me),
        "may_leave": me.pk in record.entrants and me.pk not in departed_entrants(record),
    }
    return render_to_string("tournaments/_my_table.html", context, request)


def _my_place(snapshot: Snapshot, me: Entrant) -> str:
    """Render a player's own row, which is pinned above any page of standings that lacks it."""
    for row in standings.rows_of(snapshot.state):
        if row.entrant.pk == me.pk:
            context = tabs.standings_context(snapshot) | {"row": row, "is_pinned": True}
            return render_to_string("tournaments/_standing.html", context)
    return ""
