"""The tabs that choose which game a page is about."""

from typing import Any

from django.http import Http404, HttpRequest

from games.models import DEFAULT_GAME
from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES


def chosen_game(request: HttpRequest) -> AnyEngine:
    name = request.POST.get("game") or request.GET.get("game") or DEFAULT_GAME
    if name not in ENGINES:
        raise Http404
    return ENGINES[name]


def game_tabs(chosen: AnyEngine) -> dict[str, Any]:
    """Return the context of games/_tabs.html."""
    return {"game": chosen, "games": ENGINES.values()}
