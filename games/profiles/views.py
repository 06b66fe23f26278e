from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from binder.base.refusals import Refusal
from games.choosing import chosen_game
from games.profiles import tallies
from games.profiles.history import history_of
from games.profiles.players import player_of
from games.rules.registry import ENGINES

MATCHES_TO_A_PAGE = 20
OPPONENTS_TO_A_PAGE = 10


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    try:
        player = player_of(user_id, viewer_id=request.user.pk)
    except Refusal as refusal:
        return render(request, "games/profiles/nobody.html", status=refusal.status)
    game = chosen_game(request).name if request.GET.get("game") else ""
    key = request.GET.get("opponent", "")
    history = history_of(user_id, viewer_id=request.user.pk)
    opponents = tallies.by_opponent(tallies.narrowed(history, game=game))
    matches = tallies.narrowed(history, game=game, opponent=key)
    context = {
        "player": player,
        "totals": [(ENGINES[name], tally) for name, tally in tallies.by_game(history).items()],
        "has_played": bool(history),
        "chosen_game": game,
        "chosen_opponent": next((pair for pair in opponents if pair[0].key == key), None),
        "opponents": Paginator(opponents, OPPONENTS_TO_A_PAGE).get_page(request.GET.get("rivals")),
        "matches": Paginator(matches, MATCHES_TO_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "games/profiles/profile.html", context)
