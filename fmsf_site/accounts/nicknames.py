"""Names that the site makes up, for guests and for renamed players."""

import re
import secrets
from collections.abc import Iterator
from functools import cache

from fmsf_site.core.lookalikes import lookalike_key
from fmsf_site.core.text import fold_accents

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


def nicknames() -> Iterator[str]:
    """Yield names to try until one is free. After the first few, each has a number."""
    for _ in range(3):
        yield _nickname()
    digits = 2
    while True:
        yield f"{_nickname()} {secrets.randbelow(10**digits)}"
        digits = min(digits + 1, 8)


def looks_like_guest_name(name: str) -> bool:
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
