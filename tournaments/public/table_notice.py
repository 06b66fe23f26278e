"""The notice that calls a player to their table, on whatever page they are."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.queries import first_match_id
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.table_calls import calls_fingerprint, calls_for
from tournaments.presenters.tournaments import current_entries
from tournaments.services import check_in

POLL_SECONDS_IN_PLAY = 3
POLL_SECONDS_BEFORE_START = 20


@require_safe
@never_cache
def notice(request: HttpRequest) -> HttpResponse:
    entries = current_entries(request.user.pk)
    if request.GET.get("showing") == calls_fingerprint(entries):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    place = {name: request.GET.get(name, "") for name in ("match", "cup")}
    return render(request, "tournaments/_notice_now.html", notice_context(entries, **place))


def notice_context(entries: list[Entrant], *, match: str, cup: str) -> dict[str, Any]:
    """Nobody is called to the `match` that they are at, or on the page of their `cup`."""
    calls = calls_for([entry for entry in entries if entry.tournament.slug != cup])
    if match and calls:
        here = first_match_id(match)
        calls = [call for call in calls if not (call.table and call.table.match_id == here)]
    return {
        "calls": calls,
        "match": match,
        "cup": cup,
        "stamp": calls_fingerprint(entries),
        "seconds": min((_seconds_to_wait(entry.tournament) for entry in entries), default=0),
    }


def _seconds_to_wait(tournament: Tournament) -> int:
    is_in_play = tournament.has_begun or check_in.is_open(tournament)
    return POLL_SECONDS_IN_PLAY if is_in_play else POLL_SECONDS_BEFORE_START
