"""The text of a code: making one, and reading one however it was typed.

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
_BYTE_TO_CHARACTER = ALPHABET.encode() * 8  # A character for each byte, every one equally often.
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
    """The stored form of what somebody typed or pasted: a code, or its whole link."""
    # Decomposing sets accents apart from their letters, so they go with the punctuation.
    text = unicodedata.normalize("NFKD", strip_link(typed))
    return "".join(filter(str.isalnum, text)).upper().translate(_LOOKALIKES)


def strip_link(typed: str) -> str:
    link = LINK.search(unicodedata.normalize("NFKC", typed))
    return unquote(link[1]) if link else typed


def display_form(typed: str) -> str:
    """For showing back to whoever typed it. Only a minted code has one right spelling."""
    code = normalise(typed)
    return strip_link(typed).strip() if typo_message(code) else format_code(code)


def format_code(code: str) -> str:
    return "-".join(
        code[start : start + GROUP_LENGTH] for start in range(0, len(code), GROUP_LENGTH)
    )


def url_safe(written: str) -> str:
    """A code as it was written, less whatever would break an address."""
    return re.sub(r"[\W_]+", "-", written).strip("-")


def typo_message(code: str) -> str | None:
    """What is wrong with a normalised code, as far as its text alone can tell."""
    if len(code) != LENGTH:
        return (
            f"That code looks mistyped: a code has {LENGTH} letters and digits, "
            f"and this has {len(code)}."
        )
    if not set(code) <= set(ALPHABET) or code[-1] != _check_character(code[:-1]):
        return "That code looks mistyped. Check it letter by letter, and try again."
    return None


def typo_corrections(slip: str) -> set[str]:
    """The well-formed codes that are one wrong character, or one swap, away from a slip."""
    if len(slip) != LENGTH:
        return set()
    meant = {slip[:n] + slip[n + 1] + slip[n] + slip[n + 2 :] for n in range(LENGTH - 1)}
    strangers = [place for place, character in enumerate(slip) if character not in ALPHABET]
    if len(strangers) > 1:
        return set()
    # The sum is linear, so how far it is off says what each place would have to change by.
    known = "".join(character if character in ALPHABET else "0" for character in slip)
    error = ALPHABET.index(_check_character(known[:-1])) ^ ALPHABET.index(known[-1])
    for place in strangers or range(LENGTH):
        right = ALPHABET[ALPHABET.index(known[place]) ^ _checksum_terms(place).index(error)]
        meant.add(slip[:place] + right + slip[place + 1 :])
    return {code for code in meant if code != slip and not typo_message(code)}


def length_corrections(slip: str) -> set[str]:
    """Return the well-formed codes from which a slip has dropped a character, or has one extra."""
    if len(slip) == LENGTH - 1:
        meant = {slip[:n] + dropped + slip[n:] for n in range(LENGTH) for dropped in ALPHABET}
    elif len(slip) == LENGTH + 1:
        meant = {slip[:n] + slip[n + 1 :] for n in range(len(slip))}
    else:
        return set()
    return {code for code in meant if not typo_message(code)}


@cache
def _checksum_terms(place: int) -> list[int]:
    """What each character adds to the sum in this place."""
    if place == LENGTH - 1:
        return list(range(len(ALPHABET)))
    padding = "0" * (LENGTH - 2 - place)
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
