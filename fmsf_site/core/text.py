"""Comparing text as people type it."""

import unicodedata

from fmsf_site.core.bidi import without_controls


def folded(text: str) -> str:
    """What two ways of typing a name or a heading have in common."""
    text = unicodedata.normalize("NFKC", without_controls(text)).casefold().replace("\u2019", "'")
    return " ".join(text.replace("_", " ").split())


def letters_of(text: str) -> str:
    """Its letters and digits alone, without their case and accents."""
    return "".join(filter(str.isalnum, unaccented(text))).replace("\u02bc", "")


def contains_every_word(text: str, search: str) -> bool:
    if not search:
        return True
    text = unaccented(text)
    return all(word in text for word in unaccented(search).split())


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", folded(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
