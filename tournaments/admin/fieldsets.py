"""Which settings the tournament form shows, in what order, and which are read-only."""

from collections.abc import Collection, Iterator
from typing import Any

from django.utils import timezone

from tournaments.models.tournaments import Tournament
from tournaments.services.settings_changes import editable_record_settings

_SECTIONS = {
    None: ["name", "starts_at", "time_zone", "turnout"],
    "Format and game": [
        *["system", "planned_rounds", "table_size", "pool_size", "cut", "cut_size"],
        *["game", "characters", "rated"],
    ],
    "Running it": [
        *["online", "unattended", "clock", "increment", "minutes_to_arrive", "press_window"],
    ],
    "Who plays": ["cap", "check_in_minutes", "seeding", "full_names"],
    "Bracket matches": ["best_of", "third_place"],
    "Points and tie-breaks": ["win", "draw", "loss", "bye", "tiebreaks"],
    "Repeating": ["repeat"],
    "Description, link and organizers": ["description", "slug", "run_by"],
}
_ALWAYS_EDITABLE = {
    *["name", "description", "run_by", "rated", "press_window", "full_names"],
    *["online", "unattended", "clock", "increment", "minutes_to_arrive"],
}
_READONLY_NAMES = {
    "starts_at": "start",
    "win": "scoring",
    "tiebreaks": "tie_breaks",
    "run_by": "organizers",
    **dict.fromkeys(["time_zone", "turnout", "draw", "loss", "bye", "repeat"], ""),
}
"""The admin method that displays a read-only setting in place of its field. "" hides it."""

SETTINGS = [name for names in _SECTIONS.values() for name in names]


def editable_fields(tournament: Tournament | None) -> set[str]:
    if tournament is None:
        return set(SETTINGS)
    if tournament.has_begun:
        return _ALWAYS_EDITABLE | editable_record_settings(tournament).keys()
    # After its start time, the series has moved on to the next tournament.
    return set(SETTINGS) - (set() if tournament.starts_at > timezone.now() else {"repeat"})


def readonly_fields(editable: Collection[str]) -> list[str]:
    names = (_READONLY_NAMES.get(name, name) for name in SETTINGS if name not in editable)
    return list(filter(None, names))


def fieldsets(editable: Collection[str], *, shows_format: bool) -> Iterator[tuple[str | None, Any]]:
    for title, names in _SECTIONS.items():
        if fields := [name for name in names if name in editable]:
            is_open = title is None or (shows_format and "system" in fields)
            yield title, {"fields": fields, "classes": [] if is_open else ["collapse"]}
    if fields := readonly_fields(editable):
        title = "Fixed since the start" if editable else "Settings"
        yield title, {"fields": fields, "classes": ["collapse"] if editable else []}
