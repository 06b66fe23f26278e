"""The tabs that choose a game, and the lobby's lists with a stamp that tells if they changed."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from games.availability import check_offered, offered_games
from games.matches import queries
from games.models import DEFAULT_GAME, Match
from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES

MAX_LISTED = 20
MAX_WATCHABLE = 8


def chosen_game(request: HttpRequest) -> AnyEngine:
    game = named_game(request)
    check_offered(game.name)
    return game


def named_game(request: HttpRequest) -> AnyEngine:
    """Return the game that the request names, even if it is switched off."""
    name = request.POST.get("game") or request.GET.get("game") or DEFAULT_GAME
    if name not in ENGINES:
        raise Http404
    return ENGINES[name]


def game_tabs(chosen: AnyEngine) -> dict[str, Any]:
    """Return the context of games/_tabs.html."""
    return {"game": chosen, "games": offered_games().values()}


def lists_for(user_id: int | None) -> dict[str, Any]:
    """Return the context of games/lobby/_lists.html."""
    lists = {name: list(matches) for name, matches in _lists(user_id).items()}
    shown = [[(it.pk, it.status, it.version) for it in matches] for matches in lists.values()]
    return {"stamp": _digest(shown), **lists}


def current_stamp(user_id: int | None) -> str:
    """Return a digest that changes as listed tables come, fill and go, but not with each move."""
    lists = _lists(user_id).values()
    return _digest([matches.values_list("pk", "status", "version") for matches in lists])


def _lists(user_id: int | None) -> dict[str, QuerySet[Match]]:
    mine = queries.unfinished_matches_of(user_id)
    return {
        "my_matches": mine[:MAX_LISTED],
        "open_tables": queries.attended_tables(user_id).exclude(pk__in=mine)[:MAX_LISTED],
        "running_matches": queries.running_matches(user_id).exclude(pk__in=mine)[:MAX_WATCHABLE],
    }


def _digest(lists: Iterable[Iterable[tuple[str, str, int]]]) -> str:
    shown = [
        [(pk, status == Match.Status.OPEN and version) for pk, status, version in rows]
        for rows in lists
    ]
    return sha256(repr(shown).encode()).hexdigest()[:16]
