"""Comparing text as people type it."""

import unicodedata

from fmsf_site.core.bidi import strip_controls


def fold_text(text: str) -> str:
    """What two ways of typing a name or a heading have in common."""
    text = unicodedata.normalize("NFKC", strip_controls(text)).casefold().replace("\u2019", "'")
    return " ".join(text.replace("_", " ").split())


def letters_and_digits(text: str) -> str:
    """Its letters and digits alone, without their case and accents."""
    return "".join(filter(str.isalnum, fold_accents(text))).replace("\u02bc", "")


def contains_every_word(text: str, search: str) -> bool:
    if not search:
        return True
    text = fold_accents(text)
    return all(word in text for word in fold_accents(search).split())


def fold_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", fold_text(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
