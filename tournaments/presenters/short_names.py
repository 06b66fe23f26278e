"""Shorten walk-ups' names for the public: "Ada Quill" is "Ada Q.". Many entrants are children."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple

from fmsf_site.core.text import fold_text, letters_and_digits

_TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "sir", "dame", "lady", "lord"}
_SUFFIXES = {"jr", "sr", "jnr", "snr", "ii", "iii", "iv", "esq", "phd"}
_ASIDE = re.compile(r"\([^)]*\)?|\[[^\]]*\]?|\"[^\"]*\"|\u201c[^\u201d]*\u201d|(?<=\S)@\S*")
_MARKS = re.compile(r"[()\[\]\"\u201c\u201d]|@\S*")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
"""Chinese, Japanese and Korean names are written with no space."""


class _Parts(NamedTuple):
    given: str
    family: list[str]
    """The family name's letters, each with its combining marks."""
    number: str

    def with_letters(self, letters: int) -> str:
        """Format the name with so many letters of the family name, and at most half of it."""
        start = "".join(self.family[: min(letters, max(len(self.family) // 2, 1))])
        initial = f"{start[:1].upper()}{start[1:].lower()}." if start else ""
        return " ".join(filter(None, [self.given, initial, self.number]))


def shortened(names: Mapping[int, str]) -> dict[int, str]:
    """Shorten each to a given name and an initial, or up to three letters to tell two apart."""
    parts = {key: _parts_of(name) for key, name in names.items()}
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for key, name in parts.items():
        alike[fold_text(name.with_letters(1))].append(key)
    short: dict[int, str] = {}
    for keys in alike.values():
        choices = ({key: parts[key].with_letters(n) for key in keys} for n in (1, 2, 3))
        short |= max(choices, key=lambda choice: len({*map(fold_text, choice.values())}))
    return short


def numbered(names: Mapping[int, str], taken: Collection[str]) -> dict[int, str]:
    """Add "(1)", "(2)"… to names that match each other or a `taken` one, in order of key."""
    uses = Counter(map(fold_text, [*names.values(), *taken]))
    numbers: defaultdict[str, count[int]] = defaultdict(lambda: count(1))
    distinct = dict(names)
    for key, name in sorted(names.items()):
        if uses[fold_text(name)] > 1:
            tries = (f"{name} ({number})" for number in numbers[fold_text(name)])
            distinct[key] = next(free for free in tries if fold_text(free) not in uses)
    return distinct


def _parts_of(name: str) -> _Parts:
    name = unicodedata.normalize("NFC", name)
    plain = _ASIDE.sub(" ", name).strip() or re.sub(r"@\S*", "", name)
    if _ASIDE.match(name) and len(plain.split()) == 1:  # "(Red) Quill"
        plain = _MARKS.sub(" ", name)
    plain = plain.strip(' "\u201c\u201d()[]')
    before, _, after = plain.partition(",")
    words, later = _words(before), _words(after.partition(",")[0])
    if len(words) > 1 and later and not _is_given_name(later[0], before):
        later = []
    number = words.pop() if len(words) > 1 and re.fullmatch(r"\d{1,4}", words[-1]) else ""
    if len(words) == 1 and not later:
        if _UNSPACED.fullmatch(words[0]):
            return _Parts("", [words[0][0]], number)
        words = re.findall(r"[^._]+", words[0])
    if later:  # "Quill, Ada"
        words = later + words
    elif len(words) > 1 and _is_in_capitals(words[0]) and not words[-1].isupper():  # "QUILL Ada"
        words = sorted(words, key=_is_in_capitals)
    if len(words) < 2:
        return _Parts("".join(words) or name, [], number)
    has_title = len(words) > 2 and letters_and_digits(words[0]) in _TITLES
    return _Parts(" ".join(words[: 1 + has_title]), _letters(words[-1]), number)


def _words(text: str) -> list[str]:
    """Split a name into words, without suffixes. The first word is never a suffix: "J.R. Quill"."""
    words = [word for word in text.split() if letters_and_digits(word)]
    return words[:1] + [word for word in words[1:] if letters_and_digits(word) not in _SUFFIXES]


def _is_given_name(word: str, before: str) -> bool:
    """Whether the word after a comma is a given name: "Quill, Ada", but not "Ada Quill, age 9"."""
    is_remark = word[0].islower() and not before.islower()
    return word[0].isalpha() and not is_remark and letters_and_digits(word) not in _SUFFIXES


def _is_in_capitals(word: str) -> bool:
    return word.isupper() and "." not in word and len(word) > 1


def _letters(word: str) -> list[str]:
    letters: list[str] = []
    for char in word:
        if char.isalnum():
            letters.append(char)
        elif letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
    return letters
