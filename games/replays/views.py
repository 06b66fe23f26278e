from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fmsf_site.core.http import public_link
from games.matches import positions
from games.models import Match
from games.replays.presenters import replay_of


@require_safe
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    position = positions.load(match_id)
    match = position.match
    if match.status != Match.Status.OVER:
        page = "games/replays/not_yet.html"
        return render(request, page, {"match": match}, status=HTTPStatus.FORBIDDEN)
    context = {
        "match": match,
        "replay": replay_of(position),
        "sudden_death": match.find_sudden_death(),
        "link": public_link(request, request.path),
    }
    return render(request, f"games/replays/{match.game}.html", context)
