"""The notice that calls a player to their table, on any page of the site."""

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
from tournaments.services import registration

POLL_SECONDS_IN_PLAY = 3
POLL_SECONDS_BEFORE_START = 20


@require_safe
@never_cache
def notice(request: HttpRequest) -> HttpResponse:
    entries = current_entries(request.user.pk)
    if request.GET.get("showing") == calls_fingerprint(entries):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    match, slug = request.GET.get("match", ""), request.GET.get("cup", "")
    context = notice_context(entries, match=match, tournament_slug=slug)
    return render(request, "tournaments/_notice_now.html", context)


def notice_context(entries: list[Entrant], *, match: str, tournament_slug: str) -> dict[str, Any]:
    """Return the calls to show, apart from those to the match or tournament already on screen."""
    calls = calls_for([entry for entry in entries if entry.tournament.slug != tournament_slug])
    if match and calls:
        here = first_match_id(match)
        calls = [call for call in calls if not (call.table and call.table.match_id == here)]
    return {
        "calls": calls,
        "match": match,
        "cup": tournament_slug,
        "stamp": calls_fingerprint(entries),
        "seconds": min((_poll_seconds(entry.tournament) for entry in entries), default=0),
    }


def _poll_seconds(tournament: Tournament) -> int:
    is_in_play = tournament.has_begun or registration.check_in_is_open(tournament)
    return POLL_SECONDS_IN_PLAY if is_in_play else POLL_SECONDS_BEFORE_START
