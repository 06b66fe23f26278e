"""Find names that look the same but are spelt with other letters, by Unicode's confusables."""

import unicodedata
from collections import defaultdict
from functools import cache

import regex
from confusable_homoglyphs import confusables

_DISTINCT_PAIRS = [{"i", "l"}, {"i", "L"}, {"I", "L"}]
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}|(?<=[ijl\u0131])\u0307")


def look_alike(one: str, other: str) -> bool:
    """Return whether one name could pass for the other, in any letter case."""
    return lookalike_key(one) == lookalike_key(other) and not any(
        {mine, theirs} in _DISTINCT_PAIRS
        for mine, theirs in zip(_skeleton(one), _skeleton(other), strict=True)
    )


def lookalike_key(name: str) -> str:
    """Return a key that all of a name's look-alikes share, for an index or a dictionary.

    A capital I passes for both i and l, so Kai and Kal share a key too, as do Ian and Lan.
    `look_alike` tells them apart. Accounts store this key, so a change here needs a migration that
    clears the stored keys, which are then computed again.
    """
    return _skeleton(name).translate(str.maketrans("ILi", "lll"))


def _skeleton(name: str) -> str:
    """Return the UTS #39 skeleton, in lower case except for capitals that look like I or L."""
    letters = _INVISIBLE.sub("", unicodedata.normalize("NFD", name))
    capitals = _to_prototypes(unicodedata.normalize("NFKD", _to_prototypes(letters)))
    small = "".join(letter if letter in "IL" else letter.casefold() for letter in capitals)
    return " ".join(_to_prototypes(small).replace("O", "o").split())


def _to_prototypes(text: str) -> str:
    return unicodedata.normalize("NFD", text.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Map each confusable letter to the one that stands for its group.

    The library lists each pair both ways round, so a group's prototype is its member with the most
    partners. It also pads right-to-left letters with direction marks.
    """
    partners: dict[str, set[str]] = defaultdict(set)
    for letter, alike in confusables.confusables_data.items():
        partners[letter.strip("\u200e")] |= {each["c"].strip("\u200e") for each in alike}

    def prototype(letter: str) -> str:
        group = sorted({letter, *partners[letter]})
        best = max(group, key=lambda each: (len(partners[each]), len(each)))
        return "I" if best == "l" and letter.isupper() else best

    return {ord(letter): prototype(letter) for letter in list(partners) if len(letter) == 1}
