"""Any colour gives a readable site. The grounds come from tokens.css, and the sums from WCAG."""

import re
from pathlib import Path
from random import Random

import pytest
from coloraide import Color
from django.contrib.staticfiles import finders

from binder import colours

_rng = Random(15)
EXTREMES = ["#ffff00", "#ffffff", "#000000", "#808080", "#ff0000", "#00ff00", "#0000ff", "#00ffff"]
COLOURS = [*EXTREMES, *(f"#{_rng.getrandbits(24):06x}" for _ in range(100))]
TOKENS = Path(finders.find("css/tokens.css")).read_text()


def tokens(theme, *, is_dark):
    values = {}
    for sheet in (TOKENS, theme):
        day, _, night = sheet.partition("@media")
        values |= re.findall(r"--([\w-]+): ([^;]+);", day + (night if is_dark else ""))

    def resolved(value):
        return resolved(values[value[6:-1]]) if value.startswith("var(") else value

    return {name: resolved(value) for name, value in values.items()}


def contrast(*pair):
    def luminance(colour):
        digits = colour[1:] if len(colour) == 7 else "".join(it * 2 for it in colour[1:])
        parts = [level / 255 for level in bytes.fromhex(digits)]
        r, g, b = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    dark, light = sorted(map(luminance, pair))
    return (light + 0.05) / (dark + 0.05)


@pytest.fixture(scope="module")
def palettes():
    return [colours.palette_for(colour) for colour in COLOURS]


@pytest.mark.parametrize("is_dark", [False, True])
def test_every_pairing_in_use_meets_aa(palettes, is_dark):
    for palette in palettes:
        token = tokens(colours.stylesheet(palette), is_dark=is_dark)
        grounds = ["parchment", "paper", "well", *(it for it in token if it.startswith("pale-"))]
        texts = [("chalk", "brand"), ("chalk", "tent"), *(("title-ink", it) for it in grounds)]
        for ink, ground in texts:
            assert contrast(token[ink], token[ground]) >= 4.5, (palette.chosen, ink, ground)
        assert contrast(token["gold"], token["tent"]) >= 3, f"The focus ring on {palette.chosen}"
        assert contrast(palette.brand, "#fff") >= 4.5, "On paper"


def test_the_hue_is_kept(palettes):
    for palette in palettes:
        chosen = Color(palette.chosen).convert("oklch")
        for shade in (palette.brand, palette.night_tent, palette.night_title):
            shown = Color(shade).convert("oklch")
            if min(chosen["chroma"], shown["chroma"]) > 0.04:  # A grey has no hue to speak of.
                assert abs((shown["hue"] - chosen["hue"] + 180) % 360 - 180) < 4, palette


def test_a_colour_is_darkened_only_if_it_has_to_be_and_no_further(palettes):
    for palette in palettes:
        fails = contrast(palette.chosen, colours.DARKEST_LIGHT_GROUND) < 4.5
        assert palette.is_adjusted == fails, palette
        assert not fails or contrast(palette.brand, colours.DARKEST_LIGHT_GROUND) < 4.8, palette


@pytest.mark.parametrize("is_dark", [False, True])
def test_errors_and_cards_keep_their_colours(is_dark):
    usual = tokens("", is_dark=is_dark)
    themed = tokens(colours.stylesheet(colours.palette_for("#ffff00")), is_dark=is_dark)
    changed = {name for name in usual if themed[name] != usual[name]}
    assert changed == {"brand", "trim", "tent", "title-ink"}


@pytest.mark.parametrize("is_dark", [False, True])
def test_the_default_palette_is_that_of_tokens_css(is_dark):
    sheet = colours.stylesheet(colours.DEFAULT_PALETTE)
    assert tokens(sheet, is_dark=is_dark) == tokens("", is_dark=is_dark)


@pytest.mark.parametrize("text", ["", "red", "#12345", "#123456;}", "#A3161C"])
def test_what_is_no_other_colour_gives_the_default(text):
    assert colours.palette_for(text) == colours.DEFAULT_PALETTE
