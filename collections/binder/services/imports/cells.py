"""Turn one cell into a value. Each function raises Refusal with the cause."""

import re
import unicodedata
from collections.abc import Mapping

from fmsf_site.core.bidi import strip_controls
from fmsf_site.core.errors import invalid
from fmsf_site.core.text import fold_text, letters_and_digits

_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_ERROR_VALUE = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_YES = {"yes", "y", "true", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "0"}
_PLACEHOLDERS = {"-", "\u2013", "\u2014", "?", "n/a", "none", "tba", "tbc", "tbd"}


def one_line(text: str) -> str:
    return " ".join(paragraphs(text).split())


def paragraphs(text: str) -> str:
    text = unicodedata.normalize("NFC", _CONTROL.sub("", strip_controls(text)))
    return "\n".join(line.rstrip() for line in text.splitlines()).strip()


def is_placeholder(text: str) -> bool:
    """Return whether it is what people write in a cell that they have nothing for."""
    return fold_text(text) in _PLACEHOLDERS


def refuse_error_value(cell: str, label: str) -> None:
    if _ERROR_VALUE.fullmatch(cell):
        raise invalid(f"{label} has a formula's error, {cell}.")


def within(length: int | None, text: str, label: str) -> str:
    if length and len(text) > length:
        raise invalid(f"{label} has {len(text):,} characters, and may have {length:,}.")
    return text


def yes_or_no(cell: str, label: str) -> bool:
    if fold_text(cell) not in _YES | _NO:
        raise invalid(f'{label} has to be yes or no, and is "{cell[:40]}".')
    return fold_text(cell) in _YES


def one_of(choices: Mapping[str, str], cell: str, label: str) -> str:
    """Return the value that the cell names. `choices` has a value for each, in bare letters."""
    if letters_and_digits(cell) not in choices:
        known = " or ".join(dict.fromkeys(value.capitalize() for value in choices.values()))
        problem = f'"{cell[:40]}" is an unknown {label.lower()}' if cell else f"{label} is empty"
        raise invalid(f"{problem}. Write {known}.")
    return choices[letters_and_digits(cell)]


def slug(cell: str) -> str:
    if not re.fullmatch(r"[-\w]{1,50}", cell, re.ASCII):
        raise invalid("A slug has up to 50 letters, digits and dashes. Leave it empty to get one.")
    return cell
