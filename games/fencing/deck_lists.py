"""Write a deck as a text list, and parse the many ways in which people write such lists."""

import difflib
import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from fmsf_site.core.spreadsheets.tables import RowProblem
from fmsf_site.core.text import letters_and_digits
from games.fencing.catalogue import HEADINGS, Catalogue, CatalogueCard, Counts, deck_by_type

MAX_LINES = 300

Line = tuple[int, str]
"""A line's number, and its text."""

_UNCLEAR_HEADING = (
    "Are the cards under this line in the deck? If so, take the line out. "
    'If not, write "Sideboard" in its place.'
)
_MAX_LINE_LENGTH = 200
_BULLET = re.compile(r"^(?:[*•·]\s*|[-\u2013\u2014]\s+)")
_COUNT_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        r"(?P<count>-?\d+(?:\.\d+)?)\s*[x\u00d7*,;:-]?\s+(?P<name>.+)",
        r"(?P<count>\d+)[x\u00d7*,;]?(?P<name>[^\d.)].*)",
        r"(?P<name>.+?)[\s,;:(]+[x\u00d7*]?\s*(?P<count>\d+)\s*[x\u00d7]?\)?",
        r"[x\u00d7](?P<count>\d+)\s+(?P<name>.+)",
    ]
]
_NUMBERED = re.compile(r"#?([0-9]{1,3})(?:\)|\.(?!\d))\s*")
_CARD_SEPARATOR = re.compile(r"[,;|/+&]| and ")
_SIDEBOARD = re.compile(
    r"(?:side ?(?:board|deck)?|sb|maybe ?(?:board)?|considering|reserves?|spares?|extras?|bench"
    r"|wish ?list|cuts|not in (?:the )?deck)(?: cards)?\W*(?:\d+(?: cards)?\W*)?",
    re.IGNORECASE,
)
_MAIN_DECK = re.compile(r"(?:main ?(?:board|deck)?|(?:play )?deck)[\W\d]*", re.IGNORECASE)


def singular(text: str) -> str:
    """Reduce a name or a heading to what tells it from others: letters and digits, less an "s"."""
    return letters_and_digits(text).removesuffix("s")


_OTHER_HEADINGS = ["play cards", "play deck", "deck", "main deck", "total", "attacks"]
_HEADINGS = {singular(heading) for heading in [*HEADINGS.values(), *_OTHER_HEADINGS]}


class ParsedList(NamedTuple):
    name: str
    counts: dict[str, int]
    problems: list[RowProblem]
    skipped: list[str]
    """Lines that were assumed to be headings, which the user should check."""
    left_out: list[str]
    """The lines of a sideboard, which the game does not have."""


def format_list(name: str, counts: Counts, cards: Catalogue) -> str:
    lines = [f"# {name}"]
    for heading, entries in deck_by_type(counts, cards):
        lines += ["", f"{heading} ({sum(count for _, count in entries)})"]
        lines += [f"{count} {entry.name}" for entry, count in entries]
    return "\n".join(lines) + "\n"


def parse_list(text: str, cards: Catalogue) -> ParsedList:
    names = _CardIndex(cards)
    lines = [_normalize(line) for line in text.splitlines()]
    filled = [(number, line) for number, line in enumerate(lines, 1) if letters_and_digits(line)]
    filled = [
        (number, part)
        for number, line in _strip_numbering(filled[: MAX_LINES + 1])
        for part in _split_cards(line, names)
    ]
    if len(filled) > MAX_LINES:
        too_long = RowProblem(*filled[MAX_LINES], "The list is far too long.")
        return ParsedList("", {}, [too_long], [], [])

    filled, skipped, left_out = _without_sideboard(filled, names)
    title, counts, problems = "", Counter[str](), []
    headings = [line for _, line in filled if _is_heading(line)]
    for index, (number, line) in enumerate(filled):
        if line.startswith(("#", "//")):
            is_title = index == 0 and not _is_heading(line)
            title = line.lstrip("#/ ") if is_title else title
            if index and _is_unfamiliar(line, names) and index + 1 < len(filled):
                skipped.append(line)
            continue
        candidates, precedes_group = _names_and_counts(line), _starts_group(filled[index + 1 :])
        known = [(card, name, count) for name, count in candidates if (card := names.find(name))]
        if headings == [line] and counts and _is_unfamiliar(line, names) and filled[index + 1 :]:
            problems.append(RowProblem(number, line, _UNCLEAR_HEADING))
        if _is_heading(line):
            skipped += [line] if _is_unfamiliar(line, names) else []
            continue
        if known:
            entry, name, count = known[0]
            # "Parries" or "Lunges (12)" above a group of cards is a heading, not a card.
            spellings = letters_and_digits(entry.name), letters_and_digits(entry.id)
            is_plural = letters_and_digits(name) not in spellings
            if is_plural and precedes_group and (name == line or line.endswith(")")):
                skipped.append(line)
            elif re.fullmatch(r"[0-9]{1,2}", count):
                counts[entry.id] += int(count)
            else:
                problems.append(RowProblem(number, line, "The count has to be from 0 to 99."))
        elif nearest := names.nearest(candidates[0][0]) or names.at_end_of(line):
            cause = f"No card has that name. Did you mean {nearest.name}?"
            problems.append(RowProblem(number, line, cause))
        elif len(candidates) == 1 and precedes_group:
            skipped.append(line)
        else:
            problems.append(RowProblem(number, line, "No card has that name."))
    return ParsedList(title, dict(+counts), problems, skipped, left_out)


class _CardIndex:
    """Finds cards by name or id, whatever the case, accents, punctuation or plural."""

    def __init__(self, cards: Catalogue) -> None:
        self._entries = {letters_and_digits(e.id): e for e in cards.values()}
        self._entries |= {letters_and_digits(e.name): e for e in cards.values()}

    def find(self, written: str) -> CatalogueCard | None:
        name = letters_and_digits(written)
        forms = [name, singular(written), re.sub("ies$", "y", name)]
        return next((self._entries[form] for form in forms if form in self._entries), None)

    def has_card(self, line: str) -> bool:
        return any(self.find(name) for name, _ in _names_and_counts(line))

    def at_end_of(self, line: str) -> CatalogueCard | None:
        """Return the card that ends a line such as "a couple of Lunges", which is no heading."""
        words = line.split()
        return next(filter(None, (self.find(" ".join(words[-n:])) for n in (3, 2, 1))), None)

    def nearest(self, written: str) -> CatalogueCard | None:
        name = letters_and_digits(written)[:60]
        near = difflib.get_close_matches(name, self._entries, n=1, cutoff=0.65)
        return self._entries[near[0]] if near else None


def _normalize(line: str) -> str:
    line = unicodedata.normalize("NFKC", line)
    line = _BULLET.sub("", "".join(filter(str.isprintable, " ".join(line.split()))))
    return "" if line.startswith("```") and " " not in line else line


def _strip_numbering(lines: list[Line]) -> list[Line]:
    """Remove "1.", "2." and so on from the lines, if they number them and are not card counts."""
    places = [int(found[1]) for _, line in lines if (found := _NUMBERED.match(line))]
    if any(place not in (1, before + 1) for before, place in pairwise([0, *places])):
        return lines
    return [
        (number, line[found.end() :] if (found := _NUMBERED.match(line)) else line)
        for number, line in lines
    ]


def _split_cards(line: str, names: _CardIndex) -> list[str]:
    """Split a line such as "3 Lunge, 3 Parry". "Lunge,3" is one card, and stays whole."""
    whole = line[:_MAX_LINE_LENGTH]
    if line.startswith(("#", "//")) or names.has_card(whole):
        return [whole]
    pieces = filter(letters_and_digits, _CARD_SEPARATOR.split(line))
    parts = [piece.strip()[:_MAX_LINE_LENGTH] for piece in pieces]
    is_several = not any(map(str.isdigit, parts)) and any(map(names.has_card, parts[:MAX_LINES]))
    return parts if is_several and not _SIDEBOARD.fullmatch(line.partition(":")[0]) else [whole]


def _without_sideboard(
    lines: list[Line], names: _CardIndex
) -> tuple[list[Line], list[str], list[str]]:
    """Return the deck's own lines, the headings of sideboards, and the lines under those."""
    deck, headings, left_out = [], [], []
    in_sideboard = has_groups = is_first = False
    for number, line in lines:
        bare = line.strip("#/[]=*_- ")
        label, _, rest = bare.partition(":")
        if _SIDEBOARD.fullmatch(bare) and not names.has_card(line):
            in_sideboard = is_first = True
            headings.append(line)
        elif _SIDEBOARD.fullmatch(label) and not names.has_card(line):  # "SB: 2 Riposte"
            left_out.append(rest.strip())
            in_sideboard = in_sideboard or label.lower() != "sb"
        elif not in_sideboard:
            deck.append((number, line))
        else:
            # A sideboard may have groups of its own. If not, the next group is the deck's again.
            has_groups, is_first = _is_heading(line) if is_first else has_groups, False
            if _MAIN_DECK.fullmatch(bare) or (_is_heading(line) and not has_groups):
                in_sideboard = False
            elif not _is_heading(line):
                left_out.append(line)
    return deck, headings, left_out


def _names_and_counts(line: str) -> list[tuple[str, str]]:
    """Return each name and count that a line may mean. The last takes it for a name alone."""
    matches = filter(None, (pattern.fullmatch(line) for pattern in _COUNT_PATTERNS))
    return [*((match["name"], match["count"]) for match in matches), (line, "1")]


def _is_heading(line: str) -> bool:
    return _is_known_heading(line) or (line.endswith(":") and not line[0].isdigit())


def _is_known_heading(line: str) -> bool:
    return singular(re.sub(r"\d+( cards)?", "", line)) in _HEADINGS


def _is_unfamiliar(heading: str, names: _CardIndex) -> bool:
    """Return whether a heading may be over cards that are not in the deck, like "Still to get:"."""
    return not _is_known_heading(heading) and not names.has_card(heading.strip("#/: "))


def _starts_group(following: list[Line]) -> bool:
    """Return whether the next line is a heading or a counted card, as a line under a heading is."""
    line = following[0][1] if following else ""
    return _is_heading(line) or (len(_names_and_counts(line)) > 1 and not line.endswith(")"))
