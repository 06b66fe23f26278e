"""Pages that ask again every few seconds, saying what they are `showing`."""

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
    draw: Callable[[Snapshot], dict[str, Any]],
    *,
    is_on_show: bool,
) -> HttpResponse:
    """An update is the live part alone, which leaves waiting messages to the next whole page.

    A page that `is_on_show` has the public's names, even if an organizer has opened it.
    """
    tournament = get_object_or_404(Tournament.objects.defer("record"), slug=slug)
    showing = fingerprint(tournament)
    if request.GET.get("showing") == showing:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    is_for_organizer = not is_on_show and may_run(request.user, tournament)
    scene = Snapshot(Tournament.objects.get(pk=tournament.pk), is_for_organizer=is_for_organizer)
    context = {**heading_context(scene), "fingerprint": showing, **draw(scene)}
    template = f"_{name}_now" if "showing" in request.GET else name
    return render(request, f"tournaments/{template}.html", context)


def heading_context(scene: Snapshot) -> dict[str, Any]:
    return {
        "tournament": scene.tournament,
        "progress": tournament_status(scene),
        "champions": champions_of(scene.tournament, full_names=scene.is_for_organizer),
    }
