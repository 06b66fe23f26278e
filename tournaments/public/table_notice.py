"""The notice that calls a player to their table, on any page of the site."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fmsf_site.core.polling import paced
from games.matches.queries import first_match_id
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Side
from tournaments.presenters.table_calls import calls_fingerprint, calls_for
from tournaments.presenters.tournaments import current_entries
from tournaments.services import registration

POLL_SECONDS_IN_PLAY = 3
POLL_SECONDS_BEFORE_START = 20
POLL_SECONDS_AT_THE_TABLE = 120
"""A tournament calls nobody who is still playing in it, and the socket tells when that ends."""


@require_safe
@never_cache
@paced
def notice(request: HttpRequest) -> HttpResponse:
    entries = current_entries(request.user.pk)
    if request.GET.get("showing") == calls_fingerprint(entries):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    match, slug = request.GET.get("match", ""), request.GET.get("cup", "")
    context = notice_context(entries, match=match, tournament_slug=slug)
    return render(request, "tournaments/_notice_now.html", context)


def notice_context(entries: list[Entrant], *, match: str, tournament_slug: str) -> dict[str, Any]:
    """Return the calls to show, apart from those to the match or tournament already on screen."""
    others = [entry for entry in entries if entry.tournament.slug != tournament_slug]
    seated = _playing_in(match) if match and others else set()
    free = [entry for entry in others if entry.pk not in seated]
    return {
        "calls": calls_for(free),
        "match": match,
        "cup": tournament_slug,
        "stamp": calls_fingerprint(entries),
        "seconds": _poll_seconds(others),
        "seconds_in_play": _poll_seconds(free) or (POLL_SECONDS_AT_THE_TABLE if others else 0),
    }


def notice_while_playing(match: str) -> dict[str, Any]:
    """Return, with no query, the notice of somebody who is playing in their only tournament."""
    return notice_context([], match=match, tournament_slug="") | {
        "seconds": POLL_SECONDS_IN_PLAY,
        "seconds_in_play": POLL_SECONDS_AT_THE_TABLE,
    }


def _playing_in(match_id: str) -> set[int]:
    """Return the entrants whose open table is this match, or led to this sudden death."""
    sides = Side.objects.filter(
        table__match=first_match_id(match_id), table__ending="", table__struck=False
    )
    return set(sides.values_list("entrant", flat=True))


def _poll_seconds(entries: list[Entrant]) -> int:
    """Return how often to ask for these entries' calls, or 0 for never."""
    cups = [entry.tournament for entry in entries]
    if any(cup.has_begun or registration.check_in_is_open(cup) for cup in cups):
        return POLL_SECONDS_IN_PLAY
    return POLL_SECONDS_BEFORE_START if cups else 0
