"""Render a page that polls for updates, sending the fingerprint of what it is `showing`."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tournaments.models.tournaments import Tournament
from tournaments.presenters.fingerprints import fingerprint
from tournaments.presenters.snapshot import Snapshot
from tournaments.presenters.status import tournament_status
from tournaments.presenters.tournaments import champions_of
from tournaments.services.permissions import may_run


def live_page(
    request: HttpRequest,
    slug: str,
    name: str,
    get_context: Callable[[Snapshot], dict[str, Any]],
    *,
    always_public: bool,
) -> HttpResponse:
    """Render the whole page, or for a poll only its live part, or 204 if nothing has changed.

    A poll leaves flash messages to the next whole page. With `always_public`, even an organizer
    sees the public names.
    """
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    showing = fingerprint(tournament)
    if request.GET.get("showing") == showing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    is_for_organizer = not always_public and may_run(request.user, tournament)
    snapshot = Snapshot(Tournament.objects.get(pk=tournament.pk), is_for_organizer=is_for_organizer)
    context = {**heading_context(snapshot), "fingerprint": showing, **get_context(snapshot)}
    template = f"_{name}_now" if "showing" in request.GET else name
    return render(request, f"tournaments/{template}.html", context)


def heading_context(snapshot: Snapshot) -> dict[str, Any]:
    return {
        "tournament": snapshot.tournament,
        "progress": tournament_status(snapshot),
        "champions": champions_of(snapshot.tournament, full_names=snapshot.is_for_organizer),
    }
