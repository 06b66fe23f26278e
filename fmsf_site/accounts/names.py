"""What an account's name may be made of, in any script."""

import unicodedata

import regex
from django.conf import settings
from django.core.exceptions import ValidationError

from fmsf_site.accounts.nicknames import looks_like_guest_name
from fmsf_site.core.bidi import CONTROLS
from fmsf_site.core.lookalikes import look_alike

_VALID_NAME = regex.compile(
    r"""
    (?=[\p{L}\p{N}_])
    (?:
        # A letter with its vowel signs and accents, but not a tower of them.
        [\p{L}\p{N}] (?:\p{Mc}|\p{Mn}(?<!\p{Mn}{5}))*+
        # The dots and ticks that Catalan, Hebrew, Tibetan and Japanese write within a name.
      | [\ .'\u2019@+_\u00b7\u05f3\u05f4\u0f0b\u30fb-]
        # Joiners, where they change the letters' shapes: in Indic scripts, and in Persian.
      | (?<=\p{Canonical_Combining_Class=Virama}) [\u200c\u200d]
      | (?<=\p{Joining_Type=D}\p{Mn}*) \u200c (?=\p{Script=Arabic})
    )+
    """,
    regex.VERBOSE,
)
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")


def normalized(name: str) -> str:
    """Return the name as it is stored. A pasted one often has direction controls around it."""
    name = " ".join(unicodedata.normalize("NFKC", name.strip(f" {CONTROLS}")).split())
    # NFKC splits the vowel "am" of Thai and Lao in two, which fonts draw badly under a tone mark.
    return name.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def check_name(name: str) -> None:
    """Raise ValidationError if nobody may take this name."""
    if _INVISIBLE.search(name):
        raise ValidationError("Use letters that can be seen.")
    if not _VALID_NAME.fullmatch(name):
        raise ValidationError(
            "Start with a letter or a digit, and go on with those, spaces or . ' - _ @ +"
        )
    if looks_like_guest_name(name):
        raise ValidationError("That looks like a guest's name. Make up one of your own.")
    unnumbered = regex.sub(r" \d+$", "", name)  # As in "Former player 12".
    if look_alike(unnumbered, "Former player") or any(
        look_alike(name, word) for word in settings.ACCOUNT_USERNAME_BLACKLIST
    ):
        raise ValidationError("The site uses that name itself. Try another.")
