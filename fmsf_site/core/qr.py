"""QR codes as rectangles, to draw in a PDF or an SVG."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import segno

QUIET_ZONE = 4


class QrCode(NamedTuple):
    """A QR code with its quiet zone. Lengths are in modules, which are its small squares."""

    size: int
    bars: list[tuple[int, int, int]]
    """Horizontal runs of dark modules, each as (x, y, length) from the top left."""

    def svg_path(self) -> str:
        return "".join(f"M{x} {y}h{length}v1H{x}z" for x, y, length in self.bars)


def make_qr(link: str) -> QrCode:
    matrix = segno.make_qr(link, error="m").matrix
    return QrCode(len(matrix) + 2 * QUIET_ZONE, list(_bars(matrix)))


def _bars(matrix: tuple[bytearray, ...]) -> Iterator[tuple[int, int, int]]:
    for y, row in enumerate(matrix, QUIET_ZONE):
        x = QUIET_ZONE
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                yield x, y, length
            x += length
