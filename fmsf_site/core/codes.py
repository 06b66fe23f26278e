"""Generate, normalise and format the text of codes, and detect typos in it.

Codes get printed, so the alphabet and the check character can never change.
"""

import re
import secrets
import unicodedata
from functools import cache
from urllib.parse import unquote

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out I, L, O and U."""

LENGTH = 12
GROUP_LENGTH = 4
LINK = re.compile(r"/r/([^/?#]*)", re.IGNORECASE)

_LETTERS = ALPHABET[10:]
_BYTE_TO_CHARACTER = ALPHABET.encode() * 8  # Every character equally often.
_LOOKALIKES = str.maketrans("OIL", "011")
_GF32_MODULUS = 0b100101


def new_code(length: int = LENGTH) -> str:
    # The first character is a letter, so that no spreadsheet takes a code for a number.
    body = (
        secrets.choice(_LETTERS)
        + secrets.token_bytes(length - 2).translate(_BYTE_TO_CHARACTER).decode()
    )
    return body + _check_character(body)


def normalise(typed: str) -> str:
    """Return the stored form of a typed or pasted code, or of its whole link."""
    # NFKD separates accents from their letters, so they are dropped with the punctuation.
    text = unicodedata.normalize("NFKD", strip_link(typed))
    return "".join(filter(str.isalnum, text)).upper().translate(_LOOKALIKES)


def strip_link(typed: str) -> str:
    """Return the code from a /r/ link, or other text unchanged."""
    link = LINK.search(unicodedata.normalize("NFKC", typed))
    return unquote(link[1]) if link else typed


def display_form(typed: str) -> str:
    """Return typed text to show back: a minted code formatted, anything else as it was typed."""
    code = normalise(typed)
    return strip_link(typed).strip() if typo_message(code) else format_code(code)


def format_code(code: str) -> str:
    """Add the hyphens, as in ABCD-EFGH-JKMN."""
    return "-".join(
        code[start : start + GROUP_LENGTH] for start in range(0, len(code), GROUP_LENGTH)
    )


def url_safe(written: str) -> str:
    """Replace whatever would break a URL with hyphens."""
    return re.sub(r"[\W_]+", "-", written).strip("-")


def typo_message(code: str) -> str | None:
    """Return why a normalised code cannot be a minted one, or None if it is well formed."""
    if len(code) != LENGTH:
        return (
            f"That code looks mistyped: a code has {LENGTH} letters and digits, "
            f"and this has {len(code)}."
        )
    if not set(code) <= set(ALPHABET) or code[-1] != _check_character(code[:-1]):
        return "That code looks mistyped. Check it letter by letter, and try again."
    return None


def typo_corrections(typo: str) -> set[str]:
    """Return the well-formed codes that differ by one wrong character or one swap."""
    if len(typo) != LENGTH:
        return set()
    candidates = {typo[:n] + typo[n + 1] + typo[n] + typo[n + 2 :] for n in range(LENGTH - 1)}
    invalid = [position for position, character in enumerate(typo) if character not in ALPHABET]
    if len(invalid) > 1:
        return set()
    # The checksum is linear, so its error gives the one character that would fix each position.
    known = "".join(character if character in ALPHABET else "0" for character in typo)
    error = ALPHABET.index(_check_character(known[:-1])) ^ ALPHABET.index(known[-1])
    for position in invalid or range(LENGTH):
        right = ALPHABET[ALPHABET.index(known[position]) ^ _checksum_terms(position).index(error)]
        candidates.add(typo[:position] + right + typo[position + 1 :])
    return {code for code in candidates if code != typo and not typo_message(code)}


def length_corrections(typo: str) -> set[str]:
    """Return the well-formed codes that differ by one missing or extra character."""
    if len(typo) == LENGTH - 1:
        candidates = {typo[:n] + dropped + typo[n:] for n in range(LENGTH) for dropped in ALPHABET}
    elif len(typo) == LENGTH + 1:
        candidates = {typo[:n] + typo[n + 1 :] for n in range(len(typo))}
    else:
        return set()
    return {code for code in candidates if not typo_message(code)}


@cache
def _checksum_terms(position: int) -> list[int]:
    """Return what each character of the alphabet adds to the checksum at this position."""
    if position == LENGTH - 1:
        return list(range(len(ALPHABET)))
    padding = "0" * (LENGTH - 2 - position)
    return [ALPHABET.index(_check_character(character + padding)) for character in ALPHABET]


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
