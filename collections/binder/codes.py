"""The text of a code: making one, and reading one however it was typed.

Codes get printed, so the alphabet and the check character can never change.
"""

import re
import secrets
import unicodedata
from urllib.parse import unquote

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out I, L, O and U."""

LENGTH = 12
GROUP = 4

_LETTERS = ALPHABET[10:]
_SPELLING = ALPHABET.encode() * 8  # A character for each byte, every one equally often.
_LOOKALIKES = str.maketrans("OIL", "011")
_LINK = re.compile(r"/r/([^/?#]*)", re.IGNORECASE)
_GF32_MODULUS = 0b100101


def new_code(length: int = LENGTH) -> str:
    # The first character is a letter, so that no spreadsheet takes a code for a number.
    body = secrets.choice(_LETTERS) + secrets.token_bytes(length - 2).translate(_SPELLING).decode()
    return body + _check_character(body)


def normalise(typed: str) -> str:
    """The stored form of what somebody typed or pasted: a code, or its whole link."""
    text = unicodedata.normalize("NFKC", typed)
    if link := _LINK.search(text):
        text = unquote(link[1])
    return "".join(filter(str.isalnum, text)).upper().translate(_LOOKALIKES)


def printed(code: str) -> str:
    return "-".join(code[start : start + GROUP] for start in range(0, len(code), GROUP))


def typing_mistake(code: str) -> str | None:
    """What is wrong with a normalised code, as far as its text alone can tell."""
    if len(code) != LENGTH:
        return (
            f"That code looks mistyped: a code has {LENGTH} letters and digits, "
            f"and this has {len(code)}."
        )
    if not set(code) <= set(ALPHABET) or code[-1] != _check_character(code[:-1]):
        return "That code looks mistyped. Check it letter by letter, and try again."
    return None


def _check_character(body: str) -> str:
    """Weigh each position by its own power of x in GF(32), and add up.

    The weights differ and none is zero, so one wrong character, or two swapped, changes the sum.
    """
    total = 0
    for character in body:
        total = (total ^ ALPHABET.index(character)) << 1
        if total >= len(ALPHABET):
            total ^= _GF32_MODULUS
    return ALPHABET[total]
