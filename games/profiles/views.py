from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fmsf_site.core.errors import Refusal
from games.availability import offered_games
from games.lobby.presenters import chosen_game
from games.profiles.players import get_active_player
from games.profiles.stats import PlayerStats

MATCHES_PER_PAGE = 20
OPPONENTS_PER_PAGE = 10


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    try:
        player = get_active_player(user_id, viewer_id=request.user.pk)
    except Refusal as refusal:
        return render(request, "games/profiles/nobody.html", status=refusal.status)
    games = offered_games()
    game = chosen_game(request).name if request.GET.get("game") or len(games) == 1 else ""
    key = request.GET.get("opponent", "")
    stats = PlayerStats(user_id, viewer_id=request.user.pk)
    totals, opponents = stats.by_game(), stats.by_opponent(game=game)
    chosen = stats.by_opponent(game=game, opponent=key)[:1] if key else []
    matches = stats.matches(game=game, opponent=key)
    context = {
        "player": player,
        "totals": [(engine, totals[name]) for name, engine in games.items()],
        "has_played": any(totals[name].played for name in games),
        "chosen_game": game,
        "chosen_opponent": chosen[0] if chosen else None,
        "opponents": Paginator(opponents, OPPONENTS_PER_PAGE).get_page(request.GET.get("rivals")),
        "matches": Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "games/profiles/profile.html", context)
