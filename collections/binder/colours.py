"""Derive the site's colours from the owner's one, with enough contrast for WCAG AA.

The grounds below are those of tokens.css. A test holds the two together.
"""

import re
from functools import lru_cache
from typing import NamedTuple

TEXT_CONTRAST = 4.5
GOLD = "#f2bd3c"
DARKEST_LIGHT_GROUND = "#eadcf3"
LIGHTEST_DARK_GROUND = "#43351a"

_HEX = re.compile(r"#[0-9a-f]{6}")
_NIGHT_SHADE = 0.77  # Of the bar's lightness by day.
_NIGHT_TITLE_LIGHTNESS = 0.8
_TRIM_CONTRAST = 1.5  # A colour that was darkened this much is shown as the trim.
_STEP = 0.005


class Palette(NamedTuple):
    """Colours as "#rrggbb"."""

    chosen: str
    brand: str
    """The bar at the top, buttons, and headings by day. It is readable as ink on white paper."""
    trim: str
    """Every second scallop of the bar. Nothing is written on it, so it can be any colour."""
    night_tent: str
    night_title: str

    @property
    def is_adjusted(self) -> bool:
        return self.brand != self.chosen


DEFAULT_PALETTE = Palette("#a3161c", "#a3161c", GOLD, "#701217", GOLD)


@lru_cache(maxsize=16)
def palette_for(colour: str) -> Palette:
    """Return the palette for "#rrggbb", or the default one for anything else."""
    colour = colour.lower()
    if not _HEX.fullmatch(colour) or colour == DEFAULT_PALETTE.chosen:
        return DEFAULT_PALETTE
    from coloraide import Color  # Slow to load, and not needed for the default.

    chosen = Color(colour).convert("oklch")

    def shade(lightness: float) -> str:
        """The same hue, as vivid as a screen can show it at this lightness."""
        moved = chosen.clone().set("lightness", min(max(lightness, 0), 1))
        return moved.convert("srgb").to_string(hex=True, fit="raytrace")

    def readable_on(ground: str, lightness: float, step: float) -> str:
        while Color(ground).contrast(shade(lightness)) < TEXT_CONTRAST:
            lightness += step
        return shade(lightness)

    brand = readable_on(DARKEST_LIGHT_GROUND, chosen["lightness"], -_STEP)
    pale = max(chosen["lightness"], _NIGHT_TITLE_LIGHTNESS)
    return Palette(
        chosen=colour,
        brand=brand,
        trim=colour if Color(brand).contrast(colour) >= _TRIM_CONTRAST else GOLD,
        night_tent=shade(Color(brand).get("oklch.lightness") * _NIGHT_SHADE),
        night_title=readable_on(LIGHTEST_DARK_GROUND, pale, _STEP),
    )


def stylesheet(palette: Palette) -> str:
    """Return the CSS that overrides tokens.css."""
    return (
        f":root {{ --brand: {palette.brand}; --trim: {palette.trim}; }}\n"
        "@media screen and (prefers-color-scheme: dark) {\n"
        f"  :root {{ --tent: {palette.night_tent}; --title-ink: {palette.night_title}; }}\n"
        "}\n"
    )
