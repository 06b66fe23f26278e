"""Presets for a new tournament. Each lists only the settings that differ from the defaults."""

from collections.abc import Mapping
from typing import NamedTuple

from games.availability import is_offered
from games.models import DEFAULT_GAME


class Preset(NamedTuple):
    title: str
    summary: str
    settings: Mapping[str, object]


_ON_PAPER = {"online": False, "unattended": False}
_CLOCK = {"clock": 300, "increment": 3}

PRESETS = {
    "knockout": Preset("Quick knockout", "Lose once and you are out.", {}),
    "double": Preset("Double elimination", "Lose twice and you are out.", {"system": "double"}),
    "swiss-cut": Preset(
        "Swiss with a top 8",
        "All play every round, then the best eight fight it out.",
        {"system": "swiss", "cut": "single", "cut_size": 8},
    ),
    "big-tables": Preset(
        "Big tables",
        "Four to a table, with new company each round.",
        {"system": "swiss", "table_size": 4},
    ),
    "round-robin": Preset(
        "Round robin", "Up to ten, who all meet.", {"system": "round-robin", "cap": 10}
    ),
    "fencing": Preset(
        "Fencing pools",
        "Pools of six, then everybody goes into a bracket.",
        {"game": "fencing", "system": "pool", "cut": "single"},
    ),
    "tent": Preset(
        "Paper event in a tent",
        "A Swiss with real cards. Walk-ups are welcome, and you call each round.",
        {"system": "swiss", **_ON_PAPER},
    ),
    "online-cup": Preset(
        "Online cup",
        "Check-in, clocks, a Swiss and a top 4. It runs while you sleep.",
        {"system": "swiss", "cut": "single", "cut_size": 4, "check_in_minutes": 15, **_CLOCK},
    ),
}


def offered_presets() -> dict[str, Preset]:
    return {
        key: preset
        for key, preset in PRESETS.items()
        if is_offered(str(preset.settings.get("game", DEFAULT_GAME)))
    }
