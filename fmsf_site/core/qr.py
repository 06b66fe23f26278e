"""QR codes as rectangles, to draw in a PDF or an SVG."""

import re
from typing import Any, NamedTuple

import zxingcpp

_DARK_RUN = re.compile(b"\0+")


class QrCode(NamedTuple):
    """A QR code with its quiet zone. Lengths are in modules, which are its small squares."""

    size: int
    bars: list[tuple[int, int, int]]
    """Horizontal runs of dark modules, each as (x, y, length) from the top left."""

    def svg_path(self) -> str:
        return "".join(f"M{x} {y}h{length}v1H{x}z" for x, y, length in self.bars)


def make_qr(link: str) -> QrCode:
    """Encode with zxing-cpp: a season has thousands, and segno takes over ten times as long."""
    image: Any = zxingcpp.create_barcode(
        link, zxingcpp.BarcodeFormat.QRCode, ec_level="M"
    ).to_image()
    size = image.shape[0]
    # The quiet zone keeps a run from reaching into the next row.
    runs = map(re.Match.span, _DARK_RUN.finditer(bytes(image)))
    return QrCode(size, [(start % size, start // size, end - start) for start, end in runs])
