"""The address of every page and API list of a filled site.

A route with no parameters is found by itself. For one with parameters, a line of SAMPLES has to
fill them in, or a line of NOT_VISITED has to say why not.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin
from django.urls import URLResolver, get_resolver, reverse
from solo.models import SingletonModel

SAMPLES = {
    "<int:user_id>": "{viewer}",
    "<int:player_id>": "{viewer}",
    "<slug:match_id>": "{match}",
    "<int:table_id>/correct": "{decided_table}/correct",
    "<int:table_id>": "{table}",
    "<int:entrant_id>": "{entrant}",
    "<slug:game>": "fmsf",
    "<slug:what>": "pairings",
    "<slug:form>": "record",
    "r/<str:code>": "r/{code}",
    "binder/new/<int:pk>": "binder/new/{redemption}",
    "shared/<slug:key>": "shared/binder{viewer}",
    "booth/<slug:key>": "booth/{booth}",
    "decks/<slug:key>": "decks/{deck}",
    "performers/<slug:slug>": "performers/{performer}",
    "trades/<int:pk>": "trades/{trade}",
    "season/<int:pk>": "season/{print_run}",
    "booths/<int:pk>": "booths/{performer_id}",
    "events/<slug:slug>": "events/faire-0",
    "batch/<int:pk>": "batch/{batch}",
    "tournament/<int:pk>": "tournament/{swiss}",
    **{f"{at}/<slug:slug>": f"{at}/{{card}}" for at in ["cards", "paper", "wishlist"]},
    **{f"{at}/<slug:slug>": f"{at}/swiss" for at in ["tournaments", "control", "entrants"]},
}
"""A part of a route, and what stands for it. Names in braces are keys of the filled site."""

NOT_VISITED = {
    "It is about one secret or one file, and lists nothing": [
        r"setup/",
        r"\^?accounts/.*<",
        r"claim/<",
        r"redeem/waiting/<",
        r"pictures/",
        r"admin/binder/character/import/<",
        r"logo/|\^theme/",
    ],
    "It only acts": [
        r".*/corrections/.*/undo/",
        r"admin/binder/code/.*/correct/",
        r"admin/accounts/user/.*/(moderate|password)/",
    ],
    "It draws a file of a fixed size, slowly": [r".*\.(pdf|zip)$"],
    "It is another spelling of a route that is visited": [r"\^\[rR\]", r"admin/(r/|\^|\()"],
    "The admin's pages about one row are listed by `_admin_rows`": [r"admin/.*<path:object_id>"],
}
"""Why not, and patterns for the starts of those routes."""

VARIANTS = [
    "/matches/{running}/",
    "/players/{fan}/",
    "/players/{fan}/actions/",
    "/players/{viewer}/?opponent={fan}",
    "/players/{viewer}/?game=fencing",
    "/trades/new/?with=fan0",
    "/leaderboard/?season=lately",
    "/tournaments/next/",
    "/tournaments/bracket/",
    "/tournaments/swiss/?tab=standings",
    "/tournaments/swiss/?tab=players",
    "/tournaments/swiss/print/standings/",
    "/api/v1/matches/?show=running",
    "/api/v1/matches/?show=mine",
    "/admin/binder/code/?q={code}",
    "/admin/accounts/user/?q=robin",
    "/admin/binder/batch/{batch}/codes.csv?links=network",
    "/admin/binder/batch/{batch}/codes.txt?links=network",
    "/admin/entrants/swiss/claims/?links=network",
    "/admin/entrants/swiss/sign/?links=network",
]
"""Other states of routes that are visited anyway."""


def addresses(keys: dict[str, object]) -> dict[str, str]:
    """Return the addresses to visit, under names that are the same at every size."""
    patterns = [*filter(_is_filled, map(_sampled, _wanted())), *VARIANTS]
    return {pattern: pattern.format(**keys) for pattern in patterns} | dict(_admin_rows())


def routes_without_a_sample() -> list[str]:
    return [route for route in _wanted() if not _is_filled(_sampled(route))]


def _wanted() -> Iterator[str]:
    excused = re.compile("|".join(each for some in NOT_VISITED.values() for each in some))
    routes = _routes(get_resolver().url_patterns)
    return (route for route in routes if not excused.match(route))


def _routes(patterns: Iterable[Any], prefix: str = "") -> Iterator[str]:
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _routes(entry.url_patterns, route)
        elif _may_answer_a_get(entry.callback):
            yield route


def _may_answer_a_get(view: Any) -> bool:
    kind = getattr(view, "view_class", None)
    return kind is None or (hasattr(kind, "get") and "get" in kind.http_method_names)


def _sampled(route: str) -> str:
    for part, sample in SAMPLES.items():
        route = route.replace(part, sample)
    return f"/{route}"


def _is_filled(pattern: str) -> bool:
    return "<" not in pattern


def _admin_rows() -> Iterator[tuple[str, str]]:
    """Yield the page of each model's first row, which for accounts is the viewer's."""
    for model in admin.site._registry:
        if not issubclass(model, SingletonModel) and (
            row := model._default_manager.order_by("pk").first()
        ):
            app, name = model._meta.app_label, model._meta.model_name
            address = reverse(f"admin:{app}_{name}_change", args=[row.pk])
            yield f"/admin/{app}/{name}/{{first}}/change/", address
