from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import public_link
from games.models import Match
from games.replays.presenters import replay_of


@require_safe
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    try:
        shown = replay_of(match)
    except Refusal as refusal:
        return render(
            request, "games/replays/not_yet.html", {"match": match}, status=refusal.status
        )
    context = {
        "match": match,
        "replay": shown,
        "sudden_death": match.find_sudden_death(),
        "link": public_link(request, request.path),
    }
    return render(request, f"games/replays/{match.game}.html", context)
