"""Names that the site makes up."""

import secrets
from collections.abc import Iterator

from binder.base.words import letters_of

# Nobody can sign up with brackets in their name, so only a guest has this.
GUEST_MARK = " (guest)"

_MANNERS = """
    Able Agile Bold Brave Brisk Calm Clever Daring Deft Eager Fair Fleet Gentle Glad Grand Happy
    Hardy Jaunty Jolly Keen Kind Lively Loyal Lucky Merry Mighty Nimble Noble Plucky Proud Quick
    Ready Royal Spry Steady Sunny Swift True Wise Witty
""".split()  # noqa: SIM905
_BEASTS = """
    Badger Bear Bison Crane Deer Dove Dragon Eagle Elk Falcon Ferret Finch Fox Gecko Hare Hawk
    Heron Ibis Koala Lark Lion Llama Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Robin
    Seal Stag Stoat Swan Tiger Wolf Wren Yak
""".split()  # noqa: SIM905


def nicknames() -> Iterator[str]:
    """Names without end, to try until one is free. They grow a number as the short ones run out."""
    for _ in range(3):
        yield _nickname()
    digits = 2
    while True:
        yield f"{_nickname()} {secrets.randbelow(10**digits)}"
        digits = min(digits + 1, 8)


def passes_for_a_guest(name: str) -> bool:
    """Whether it is a guest's name in all but its punctuation."""
    letters = "".join(filter(str.isalpha, letters_of(name)))
    return any(
        letters == f"{manner}{beast}guest".lower() for manner in _MANNERS for beast in _BEASTS
    )


def _nickname() -> str:
    return f"{secrets.choice(_MANNERS)} {secrets.choice(_BEASTS)}"
