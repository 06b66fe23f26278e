"""Build the web font, by sweeping a broad pen along each letter's strokes."""

import math
import unicodedata
from pathlib import Path
from typing import Any

import pyclipper
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.bezierTools import segmentPointAtT
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

from fmsf_site.core.typeface.strokes import ACCENTS, DOTLESS_I, LETTERS

Line = list[tuple[float, float]]

SCALE = 10
MARGIN = 18
X_HEIGHT = 520
PEN_WIDTH, PEN_THICKNESS, PEN_ANGLE = 125, 36, math.radians(33)
CURVE_STEPS = 10
NIB = [
    (
        along * math.cos(PEN_ANGLE) - across * math.sin(PEN_ANGLE),
        along * math.sin(PEN_ANGLE) + across * math.cos(PEN_ANGLE),
    )
    for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    for along, across in [(x * PEN_WIDTH / 2, y * PEN_THICKNESS / 2)]
]


def centre_lines(path: str, right: float = 0, up: float = 0) -> list[Line]:
    pen = RecordingPen()
    parse_path(path, pen)
    lines: list[Line] = []
    for operator, points in pen.value:
        if operator == "moveTo":
            lines.append([points[0]])
        elif points:
            segment = [lines[-1][-1], *points]
            steps = 1 if operator == "lineTo" else CURVE_STEPS
            lines[-1] += [segmentPointAtT(segment, n / steps) for n in range(1, steps + 1)]
    return [[((x + right) * SCALE, (y + up) * SCALE) for x, y in line] for line in lines]


def accented_letters() -> dict[str, list[Line]]:
    letters = {}
    for letter in map(chr, range(0xC0, 0x100)):
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if marks and marks[0] in ACCENTS:
            lines = centre_lines(DOTLESS_I if base == "i" else LETTERS[base])
            xs = [x / SCALE for line in lines for x, _ in line]
            height = 81 if base.isupper() else 60
            letters[letter] = lines + centre_lines(
                ACCENTS[marks[0]], (min(xs) + max(xs)) / 2, height
            )
    return letters


def draw_glyph(lines: list[Line], *, overhangs: bool) -> tuple[Any, int]:
    """Return the glyph and its width. An overhang may reach over or under its neighbours."""
    clipper = pyclipper.Pyclipper()
    for line in lines:
        clipper.AddPaths(pyclipper.MinkowskiSum(NIB, line, False), pyclipper.PT_SUBJECT)
        for x, y in line:  # The sum sweeps the nib's edges, and this fills in its middle.
            clipper.AddPath([(x + dx, y + dy) for dx, dy in NIB], pyclipper.PT_SUBJECT)
    outlines = pyclipper.CleanPolygons(clipper.Execute(pyclipper.CT_UNION, pyclipper.PFT_NONZERO))
    outlines = [outline for outline in outlines if abs(pyclipper.Area(outline)) > 200]
    xs = [x for outline in outlines for x, y in outline if not overhangs or 0 <= y <= X_HEIGHT]
    left, right = min(xs), max(xs)
    pen = TTGlyphPen(None)
    for outline in outlines:
        first, *rest = [(x - left + MARGIN, y) for x, y in reversed(outline)]
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph(), right - left + 2 * MARGIN


def main() -> None:
    letters = {letter: centre_lines(path) for letter, path in LETTERS.items()} | accented_letters()
    names = {letter: f"uni{ord(letter):04X}" for letter in letters}
    blank = (TTGlyphPen(None).glyph(), 230)
    glyphs = {".notdef": blank, "space": blank}
    for letter, lines in letters.items():
        glyphs[names[letter]] = draw_glyph(lines, overhangs=letter in "fj")

    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({32: "space"} | {ord(letter): name for letter, name in names.items()})
    font.setupGlyf({name: glyph for name, (glyph, _) in glyphs.items()})
    font.setupHorizontalMetrics({name: (width, g.xMin) for name, (g, width) in glyphs.items()})
    font.setupHorizontalHeader(ascent=900, descent=-250)
    font.setupNameTable({"familyName": "Broadsword", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=900, sTypoDescender=-250, usWinAscent=960, usWinDescent=250)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff2"
    font.save(Path(__file__).parents[1] / "static/fonts/broadsword.woff2")


if __name__ == "__main__":
    main()
