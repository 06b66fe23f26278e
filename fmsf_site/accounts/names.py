"""What an account's name may be made of, in any script, and the names that the site makes up."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from functools import cache

import regex
from django.conf import settings
from django.core.exceptions import ValidationError

from fmsf_site.core.bidi import CONTROLS
from fmsf_site.core.lookalikes import look_alike, lookalike_key
from fmsf_site.core.text import fold_accents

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
# Nobody can sign up with brackets in their name, so only a guest has this.
GUEST_MARK = " (guest)"

_ADJECTIVES = """
    Able Agile Bold Brave Brisk Calm Clever Daring Deft Eager Fair Fleet Gentle Glad Grand Happy
    Hardy Jaunty Jolly Keen Kind Lively Loyal Lucky Merry Mighty Nimble Noble Plucky Proud Quick
    Ready Royal Spry Steady Sunny Swift True Wise Witty
""".split()  # noqa: SIM905
_ANIMALS = """
    Badger Bear Bison Crane Deer Dove Dragon Eagle Elk Falcon Ferret Finch Fox Gecko Hare Hawk
    Heron Ibis Koala Lark Lion Llama Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Robin
    Seal Stag Stoat Swan Tiger Wolf Wren Yak
""".split()  # noqa: SIM905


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
    if _looks_like_guest_name(name):
        raise ValidationError("That looks like a guest's name. Make up one of your own.")
    unnumbered = regex.sub(r" \d+$", "", name)  # As in "Former player 12".
    if look_alike(unnumbered, "Former player") or any(
        look_alike(name, word) for word in settings.ACCOUNT_USERNAME_BLACKLIST
    ):
        raise ValidationError("The site uses that name itself. Try another.")


def nicknames() -> Iterator[str]:
    """Yield names to try until one is free. All but the first have a number.

    A season's guests take all the plain names, so further tries at those would only slow a crowd.
    """
    yield _nickname()
    digits = 2
    while True:
        yield f"{_nickname()} {secrets.randbelow(10**digits)}"
        digits = min(digits + 1, 8)


def _looks_like_guest_name(name: str) -> bool:
    """Say whether it looks like a guest's name, ignoring punctuation and numbers."""
    key = "".join(filter(str.isalnum, fold_accents(lookalike_key(name))))
    return bool(_guest_name_pattern().fullmatch(key))


@cache
def _guest_name_pattern() -> re.Pattern[str]:
    adjectives, animals = ("|".join(map(lookalike_key, words)) for words in (_ADJECTIVES, _ANIMALS))
    number = rf"[\d{lookalike_key('01')}]*"
    return re.compile(f"{number}(?:{adjectives}){number}(?:{animals}){number}guest{number}")


def _nickname() -> str:
    return f"{secrets.choice(_ADJECTIVES)} {secrets.choice(_ANIMALS)}"
