"""Find the time zone that somebody means by what they typed."""

import re
from difflib import get_close_matches
from functools import cache

from fmsf_site.core.errors import invalid
from fmsf_site.core.text import fold_accents
from fmsf_site.core.time_zones import zone_choices

_NICKNAMES = {
    "UTC": "gmt, z, coordinated universal",
    "America/New_York": "eastern, et, est, edt",
    "America/Chicago": "central, ct, cdt",
    "America/Denver": "mountain, mt, mdt",
    "America/Los_Angeles": "pacific, pt, pst, pdt",
    "America/Anchorage": "alaska, akst, akdt",
    "Pacific/Honolulu": "hawaii, hst",
    "Europe/London": "uk, british",
    "Europe/Berlin": "cet, cest, central european",
    "Pacific/Auckland": "nzst, nzdt",
}
_AMBIGUOUS = {
    "cst": ["America/Chicago", "Asia/Shanghai"],
    "mst": ["America/Denver", "America/Phoenix"],
    "ast": ["America/Halifax", "America/Puerto_Rico"],
    "bst": ["Europe/London", "Asia/Dhaka"],
    "ist": ["Europe/Dublin", "Asia/Kolkata", "Asia/Jerusalem"],
    "aest": ["Australia/Sydney", "Australia/Brisbane"],
}
_PADDING = re.compile(r"\(.*\)|\b(?:standard|daylight|savings?|summer|time|zone)\b|^us ")


def find_zone(typed: str) -> str:
    """Return the name of the zone: for "america/new york", "Chicago" or "Pacific Time"."""
    names = _zones_by_name()
    text = _plain(typed)
    short = " ".join(_PADDING.sub("", text).split())
    zones = names.get(text) or names.get(short) or []
    if len(zones) == 1:
        return zones[0]
    quoted = f'"{typed[:40]}"'
    if zones:
        raise invalid(f"The time zone {quoted} can mean several. Write {' or '.join(zones)}.")
    if close := get_close_matches(short, names, 1, 0.8):
        raise invalid(f"{quoted} is no known time zone. Did you mean {names[close[0]][0]}?")
    raise invalid(f"{quoted} is no known time zone. Name one by its city, such as America/Chicago.")


def _plain(name: str) -> str:
    return re.sub(" ?/ ?", "/", fold_accents(name[:100]))


@cache
def _zones_by_name() -> dict[str, list[str]]:
    zones = [zone for zone, _ in zone_choices()]
    names: dict[str, list[str]] = {}
    for zone in zones:
        if not zone.startswith("Etc/"):  # Etc/GMT+5 is what people call GMT-5.
            names.setdefault(_plain(zone).rpartition("/")[2], []).append(zone)
    names |= _AMBIGUOUS
    names |= {name: [zone] for zone, listed in _NICKNAMES.items() for name in listed.split(", ")}
    return names | {_plain(zone): [zone] for zone in zones}
