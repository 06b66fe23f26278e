"""Small files that unpack to a huge size, or take very long to."""

import io
import struct
import zipfile
import zlib

from PIL import Image

from tests.support.files import picture, workbook

MB = 2**20
_SHEET, _STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_NAMESPACE = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_WITH_STRINGS = (
    b'<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
    b'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
)


def _book(parts, *, declared=None):
    """A real workbook with these parts put in, each as a list of pieces."""
    with zipfile.ZipFile(io.BytesIO(workbook(["card"], ["queen"]))) as whole:
        usual = {name: [whole.read(name)] for name in whole.namelist()}
    if _STRINGS in parts and _STRINGS not in usual:
        usual["[Content_Types].xml"][0] = usual["[Content_Types].xml"][0].replace(
            b"</Types>", _WITH_STRINGS
        )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in (usual | parts).items():
            with archive.open(name, "w") as part:
                part.writelines(pieces)
            if declared and name in parts:
                archive.getinfo(name).file_size = declared
    return data.getvalue()


def _sheet(*rows, dimension=b"A1", prologue=b""):
    head = b'<worksheet %s><dimension ref="%s"/><sheetData>' % (_NAMESPACE, dimension)
    return [prologue, head, *rows, b"</sheetData></worksheet>"]


def _one_string(megabytes):
    return [b"<sst %s><si><t>" % _NAMESPACE, *[b"q" * MB] * megabytes, b"</t></si></sst>"]


def huge_shared_strings():
    return _book({_STRINGS: _one_string(100)})


def one_long_text_in_every_cell():
    row = b"<row>" + b'<c t="s"><v>0</v></c>' * 20 + b"</row>"
    return _book({_STRINGS: _one_string(4), _SHEET: _sheet(row * 5000)})


def huge_dimensions():
    corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    return _book({_SHEET: _sheet(corner, dimension=b"A1:XFD1048576")})


def far_corners():
    first = b'<row r="1"><c r="A1"><v>1</v></c></row>'
    return _book({_SHEET: _sheet(first, b'<row r="1048576"><c r="ALL1048576"><v>1</v></c></row>')})


def many_parts():
    return _book({f"{number}": [] for number in range(5000)})


def lying_sizes():
    return _book({"xl/styles.xml": [b" " * MB] * 600}, declared=100)


def entity_expansion():
    levels = [b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(10)]
    entities = b'<!DOCTYPE worksheet [<!ENTITY e0 "ha">%s]>' % b"".join(levels)
    row = b'<row><c t="inlineStr"><is><t>&e10;</t></is></c></row>'
    return _book({_SHEET: _sheet(row, prologue=entities)})


def millions_of_tags():
    return _book({_SHEET: _sheet(b"<a/>" * 2_400_000)})


def _chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _png(width, height, *chunks):
    head = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    packer, row = zlib.compressobj(1), bytes(1 + 4 * width)
    pixels = b"".join(packer.compress(row) for _ in range(min(height, 8000))) + packer.flush()
    rest = _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + head + b"".join(chunks) + rest


def largest_png():
    return _png(7700, 7700)


def huge_png():
    return _png(100, 2**31 - 1)


def png_with_a_huge_text():
    return _png(8, 8, _chunk(b"zTXt", b"note\0\0" + zlib.compress(bytes(50 * MB))))


def png_with_many_texts():
    text = zlib.compress(bytes(MB - 1))
    return _png(8, 8, *(_chunk(b"zTXt", b"%d\0\0" % number + text) for number in range(5000)))


def huge_gif():
    small = picture("GIF")
    return small[:6] + struct.pack("<HH", 65535, 65535) + small[10:]


def gif_of_many_frames():
    small = picture("GIF", (2000, 2000))
    start = small.index(b",\0\0\0\0")
    return small[:start] + small[start:-1] * 3000 + b";"


def _lossless_webp(side):
    """One colour takes no bits for each pixel, so only the stated size has to change."""
    small = picture("WEBP", lossless=True, method=0)
    return small[:21] + struct.pack("<I", (side - 1) | (side - 1) << 14) + small[25:]


def huge_webp():
    return _lossless_webp(16383)


def webp_too_large_for_memory():
    return _lossless_webp(7700)


def huge_jpeg():
    small = picture()
    sizes = small.index(b"\xff\xc0") + 5
    return small[:sizes] + struct.pack(">HH", 65000, 65000) + small[sizes + 4 :]


def jpeg_of_many_scans():
    """Each scan is a few bytes, and a pass over the whole picture."""
    Image.new("L", (6000, 6000)).save(data := io.BytesIO(), "JPEG", progressive=True)
    whole = data.getvalue()
    return whole[:-2] + whole[whole.rindex(b"\xff\xda") : -2] * 50_000 + whole[-2:]
