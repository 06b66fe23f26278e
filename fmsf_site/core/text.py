"""Normalise typed text, for comparing and searching."""

import unicodedata

from fmsf_site.core.bidi import strip_controls


def fold_text(text: str) -> str:
    """Normalise case, spacing, apostrophes and Unicode forms. An underscore becomes a space."""
    text = unicodedata.normalize("NFKC", strip_controls(text)).casefold().replace("\u2019", "'")
    return " ".join(text.replace("_", " ").split())


def fold_accents(text: str) -> str:
    """Normalise as `fold_text` does, and drop accents too."""
    letters = unicodedata.normalize("NFD", fold_text(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def letters_and_digits(text: str) -> str:
    """Return only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, fold_accents(text))).replace("\u02bc", "")


def contains_every_word(text: str, search: str) -> bool:
    if not search:
        return True
    text = fold_accents(text)
    return all(word in text for word in fold_accents(search).split())
