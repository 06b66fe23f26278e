"""Find where a stored sentence names a person, and not a card or a round of the same name.

Sentences are stored as plain text, so a person is known by their place in one. A new kind of log
entry that names an account needs a row in `_PLACES`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce

import regex

from binder.models.log import Deed

Kind = Deed.Kind

_PLACES = [
    (Kind.TRADED, r".*? to ", r" for .*"),
    (Kind.CORRECTED, r".*?: (?:gave .*? to|took .*? back from) ", ""),
    (Kind.RENAMED, "", r" to .*"),
    (Kind.RENAMED, r".*? to ", r"(?:, by signing up)?"),
    (Kind.SUSPENDED, "", ""),
    (Kind.REINSTATED, "", ""),
    (Kind.DISMISSED, "the reports of ", ""),
    (Kind.DELETED, "the account of ", ""),
    (Kind.BROUGHT, r".*? from ", ""),
    (Kind.CHANGED, r"two-step sign-in to \w+ for ", ""),
    (Kind.CHANGED, "", r" is (?:no longer )?an organizer"),
    (Kind.CHANGED, r".*?: sent ", r" through at .*"),
]
"""Each kind of entry that names an account, with all that comes before the name and after it."""

_ORGANIZERS = regex.compile(r"(?<=\nRun by: ).*")

_TOURNAMENT_WORDS = r"""
    (?P<name>
        (?:[Tt]able|[Rr]ound|[Pp]ool|place|seed|Former\ player)\ (?:of\ )?\d+\b
    )
  | \d+(?:\u2013\d+)+
  | (?<!changed\ )(?:Final|Round\ robin|\w+(?:-finals|'?\ final|'\ round\ \d+|\ place))
    (?:(?=:|,\ that\ )|(?<=\([^(\n]*)(?<!was:[^(\n]*)(?=\)))
  | (?:The|This|Their|It|Whoever|New|Further|To)(?=\ (?:
        tournament|bracket|bouts|cut|old|result|round|match|is\ too|has\ it|ones|down|count|prize
    )\b)
"""
"""A tournament's own numbers and capitalized words. A fan called Table 3 still goes."""

_LEADS_TO_A_NAME = regex.compile(
    r"""(?r)(?:^|\W\s|[\n'"(]|\b(?:
        added|against|and|be|beat|changed|disqualified|dropped|entered|from|in|let|made|of|out
        |removed|sent|swapped|that|to|with|without
    )\ )\Z""",
    regex.VERBOSE,
)


@dataclass(frozen=True)
class Mentions:
    """One person's names, and the mark that is to stand for them."""

    names: set[str]
    mark: str
    others: set[str]
    """The names of other people and of things that contain one of theirs, such as Robin Hood."""

    def erase_from_entry(self, kind: str, what: str) -> str:
        """Erase from a log entry that is no part of a tournament's history."""
        anybody = _any_of(self.names | self.others)
        places = [f"(?s)\\A{a}\\K{anybody}(?={z}\\Z)" for of, a, z in _PLACES if of == kind]
        what = reduce(lambda text, place: regex.sub(place, self._marked, text), places, what)
        return _ORGANIZERS.sub(lambda names: self.erase_from_tournament(names[0]), what)

    def erase_from_history(self, what: str) -> str:
        """Erase from an entry in a tournament's history, which begins with its name."""
        title = regex.match(f"(?:{_any_of(self.others)}|.*?): |", what)
        assert title
        return title[0] + self.erase_from_tournament(what[title.end() :])

    def erase_from_tournament(self, sentence: str) -> str:
        """Erase from a result, a correction or a warning, where names stand among other words."""

        def erase(found: regex.Match[str]) -> str:
            could_be_a_word = found[0].islower() or found[0].isdigit()
            if could_be_a_word and not _LEADS_TO_A_NAME.search(sentence[: found.start()]):
                return found[0]
            return self._marked(found) if found["name"] else found[0]

        return self._in_a_tournament.sub(erase, sentence)

    @cached_property
    def _in_a_tournament(self) -> regex.Pattern[str]:
        prize = f"[Tt]he prize (?:{_any_of(self.others)}|.+?)(?= to | back from |, but )"
        anybody = _any_of(self.names | self.others)
        return regex.compile(
            rf"(?<!\w)(?:{prize}|(?x:{_TOURNAMENT_WORDS})|(?P<name>{anybody})(?!\w))"
        )

    def _marked(self, found: regex.Match[str]) -> str:
        return self.mark if found[0] in self.names else found[0]


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return f"(?:{'|'.join(map(regex.escape, longest_first)) or '(?!)'})"
