"""Decode a CSV or plain text file, and split it into rows."""

import codecs
import csv
import io
import re
import threading
from collections.abc import Iterable, Iterator

from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.spreadsheets.import_choices import Decision, Reading
from fmsf_site.core.spreadsheets.workbooks import Record

ENCODINGS = {
    "utf-8": "Unicode, UTF-8",
    "utf-16": "Unicode, UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
"""The encodings that a page offers, by their Python names."""

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW_ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]
_ACCENTED_CELL = re.compile(rb'[^\0-\x1f",;|\x80-\xff]{0,15}[\x80-\xff][^\0-\x1f",;|]{0,20}')
_WORD = re.compile(r"[^\0-@\[-`{-\x7f\s\u2013\u2014]+")
_SNIFFER_LOCK = threading.Lock()  # clevercsv changes a global limit while it works.


def decode(data: bytes, reading: Reading) -> str:
    """Return the file's text, and record its encoding in `reading`."""
    chosen = reading.choices.get("encoding")
    try:
        encoding = codecs.lookup(chosen or _detect_encoding(data)).name
        reading.record(_encoding_decision(data, encoding))
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except (LookupError, ValueError):
        raise invalid(f"That file cannot be read as {chosen}. Choose another encoding.") from None
    if "\0" in text or text.startswith("%PDF"):
        raise unreadable_file()
    return text


def check_accents(cells: Iterable[str], reading: Reading) -> list[str]:
    """Warn that a file is not Unicode, and ask for its encoding if these cells look garbled.

    The bytes do not tell Windows-1252 from Mac Roman, so only the user can.
    """
    decision = reading.decisions.get("encoding")
    if not decision or not decision.taken or decision.taken.startswith("utf"):
        return []
    note = f"The file is not Unicode. Its accents were read as {decision.options[decision.taken]}."
    if "encoding" in reading.choices:
        return [note]
    words = {word for cell in cells if not cell.isascii() for word in _WORD.findall(cell)}
    words = {word for word in words if not word.isascii() and re.search(r"[^\W\d]", word)}
    if words and (
        decision.taken != "cp1252"
        or not all(map(_is_western_word, words))
        or all(_is_western_word(word.encode("cp1252").decode("mac-roman")) for word in words)
    ):
        decision.taken = None
    return [f"{note} If they look wrong, choose another encoding, such as Mac Roman."]


def read_records(text: str) -> Iterator[Record]:
    # Drop a chat app's code fence, and Excel's "sep=" line.
    text = re.sub(r'(?im)^```\w*(?=\r|$)|\A"?sep=.\"?', "", text)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=_detect_delimiter(text), skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        detail = f"Row {number + 1} has a quote mark that is not closed, or is in the wrong place."
        raise invalid(detail) from None


def unreadable_file() -> Refusal:
    return invalid("That file cannot be read as a list. Save it as CSV, or as an .xlsx workbook.")


def _detect_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to load, and few requests need it.

    # Names and codes are not prose, so the threshold rejects no encoding for looking messy. Nearly
    # any bytes then pass for UTF-16, so without a byte-order mark it must have many zero bytes.
    allowed = _WIDE_ENCODINGS if data.count(0) * 10 > len(data) else _NARROW_ENCODINGS
    matches = from_bytes(data, cp_isolation=allowed, threshold=100)
    possible = [name for match in matches for name in match.could_be_from_charset]
    if not possible:
        raise unreadable_file()
    return next((name for name in _NARROW_ENCODINGS if name in possible), possible[0])


def _detect_delimiter(text: str) -> str:
    from clevercsv import Sniffer  # Slow to load, and few requests need it.

    # Sniff only the delimiters and quotes: clevercsv tries every other mark as an escape, slowly.
    layout = re.sub(r'[^,;\t|"\r\n]+', "x", text[:50_000])[:5000]
    with _SNIFFER_LOCK:
        dialect = Sniffer().sniff(layout, delimiters=",;\t|")
    return (dialect and dialect.delimiter) or ","


def _encoding_decision(data: bytes, encoding: str) -> Decision:
    """Offer each possible encoding, with a sample of the file in it for the user to judge."""
    cells = [] if b"\0" in data else _ACCENTED_CELL.findall(data.removeprefix(codecs.BOM_UTF8))[:2]
    options = {}
    for name, title in (ENCODINGS | {encoding: ENCODINGS.get(encoding, encoding.upper())}).items():
        if name == encoding or (_decodes(data, name) and (name == "utf-16") == (b"\0" in data)):
            sample = b", ".join(cells).decode(name, "ignore")
            options[name] = f"{title}: {sample}" if sample else title
    return Decision("encoding", "Encoding", "Which spelling is right?", options, encoding)


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True


def _is_western_word(word: str) -> bool:
    """Return whether it is spelt like a Western name: "Zoë" is, "ZoÎ" and "£ukasz" are not."""
    word = word.lstrip("\u2018\u201c\u201e«¿¡").rstrip("\u2019\u201c\u201d»…®™")
    parts = re.split(r"[\u2019\u00b4]|(?<=[a-z])(?=[A-Z])", word)
    return all(
        re.fullmatch(r"[A-Za-zÀ-ÖØ-öø-ž]*", part)
        and (len(part) < 2 or part.isupper() or part[1:].islower())
        and (len(part) < 3 or re.search("[A-Za-z]", part))
        for part in parts
    )
