"""Find the columns of a list that hold its entrants' names, e-mail addresses and clubs.

A heading suggests whom a column describes, and its cells confirm or contradict that.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from fmsf_site.core.errors import invalid
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.status_words import is_status
from fmsf_site.core.spreadsheets.tables import (
    FILLER_WORDS,
    Column,
    ColumnRole,
    Row,
    Shape,
    Table,
    choose_columns,
    shape_of,
    vocabulary,
    words_of,
)
from fmsf_site.core.text import fold_text

ADDRESS = re.compile(
    r"(?<![^\s<>(),;:])(?:mailto:)?([^\s<>(),;:@]+@[^\s<>(),;:@.]+\.[^\s<>(),;:@]+)", re.IGNORECASE
)

NO_NAMES = 'That list has no names. Put the heading "Name" above them.'
_NAMES = ColumnRole("name", "Names", "Which column has the entrants' names?")
_FALLBACK = ColumnRole(
    "fallback",
    "Where a name is missing",
    "Some rows have no name. Which column has theirs?",
    "None: skip those rows",
)
_EMAILS = ColumnRole(
    "email", "E-mail addresses", "Which column has their e-mail addresses?", "None"
)
_CLUBS = ColumnRole("club", "Clubs", "Which column has their clubs?", "None")

_NAME = vocabulary("name names fullname who nom nombre naam nome")
_FIRST = vocabulary("first firstname fname given forename vorname prenom voornaam")
_LAST = vocabulary(
    "last lastname lname family surname nachname familienname famille apellido apellidos achternaam"
)
_TAG = vocabulary("gamer gamertag tag nickname nick handle alias username user screen preferred")
_EMAIL = vocabulary("email emails mail courriel correo emailaddress emailadresse")
_WITH_EMAIL = vocabulary("address addresses adresse electronico")
_CLUB = vocabulary("club clubs salle team verein")
_ATTENDEE = vocabulary(
    "attendee attendees participant participants player players entrant entrants fencer fencers "
    "competitor competitors holder ticketholder registrant invitee child childs student fighter "
    "fighters athlete duellist duelist contestant spieler teilnehmer joueur"
)
_ANYBODY = vocabulary("guest guests member members person people display real legal")
_BUYER = vocabulary(
    "buyer purchaser customer client billing bill order shipping ship payer booker booking contact "
    "parent guardian cardholder card account invoice recipient purchased ordered booked kaufer"
)
_BYSTANDER = vocabulary(
    "emergency organizer organiser staff cashier employee host seller vendor coach captain partner "
    "opponent referred referrer invited sponsor kin doctor teacher performer created modified"
)
_FOR_SALE = vocabulary("item lineitem product event ticket tournament")
_THING = (_CLUB | _FOR_SALE) | vocabulary(
    "school company organization organisation venue file form campaign option variant variation "
    "deck character device location middle prefix suffix group session category type class course "
    "country city street bank discount page store shop business plan tax division weapon fee "
    "method domain source"
)
_GOODS = vocabulary(
    "entry ticket tickets admission pass registration tournament adult shirt donation fee"
)
_PARTICLES = vocabulary("van von der den de del da di du la le al bin of the")

HEADING_WORDS = (
    _NAME | _FIRST | _LAST | _TAG | _EMAIL | _WITH_EMAIL | _CLUB | _ATTENDEE | _ANYBODY
) | vocabulary(
    "buyer purchaser customer billing order ticket id date timestamp status rsvp phone number "
    "quantity notes contact list"
)


class _Subject(IntEnum):
    """Whom a column describes. The lower the value, the likelier it is the entrant."""

    ATTENDEE = 0
    UNSPECIFIED = 1
    UNKNOWN = 2
    NICKNAME = 3
    BUYER = 4
    OTHER = 5


class _Candidate(NamedTuple):
    subject: _Subject
    columns: list[Column]


class EntrantColumns(NamedTuple):
    names: list[Column]
    fallback: list[Column]
    emails: list[Column]
    """In order of preference."""
    clubs: list[Column]
    about_people: list[Column]
    """All of the above, and every other column of names."""


def choose_entrant_columns(table: Table, reading: Reading) -> EntrantColumns:
    candidates = _candidates(table) if table.has_headings else []
    if table.has_headings:
        offers = [it.columns for it in candidates] + _adjacent_name_pairs(table)
        best = _best_name_columns(table, candidates)
        names = choose_columns(table, reading, _NAMES, best, offers)
    else:
        names = _choose_without_headings(table, reading)
    fallback = _choose_fallback(table, reading, names, candidates)
    emails = choose_columns(table, reading, _EMAILS, _email_columns(table, names))
    clubs = [it for it in table.filled if _is_club(it) and it not in names][:1]
    clubs = choose_columns(table, reading, _CLUBS, clubs)
    others = [column for it in candidates for column in it.columns if not _is_for_sale(column)]
    return EntrantColumns(names, fallback, emails, clubs, names + emails + clubs + others)


def looks_like_people(table: Table) -> bool:
    """Whether a sheet may be a list of people."""
    return bool(_candidates(table)) or any(map(_has_people, table.filled))


def ignored_people_columns(table: Table, columns: EntrantColumns) -> list[Column]:
    """Return the columns such as "Second player", whose people are not added."""
    return [
        column
        for column in table.filled
        if column.words & _ATTENDEE and not column.words & (_THING | _BYSTANDER | _BUYER | _TAG)
        if column not in columns.names + columns.fallback
        if _has_people(column) and any(" " in cell for cell in column.sample)
        if not _name_same_people(table, columns.names, [column])
    ]


def name_in(row: Row, columns: Sequence[Column]) -> str:
    """Put a row's name together from these columns, without any address typed beside it."""
    cells = {column: _without_address(row.at(column)) for column in columns}
    parts = {_name_part(column): cell for column, cell in cells.items()}
    if len(parts) < len(cells) or not parts.keys() <= {"first", "last", "whole"}:
        return " ".join(filter(None, cells.values()))
    first, whole, last = (parts.get(part, "") for part in ("first", "whole", "last"))
    if first and last:
        return f"{first} {last}"
    # Beside a column of first names or of surnames alone, "Name" may be the other half.
    if whole and fold_text(first or last) not in fold_text(whole):
        return f"{first} {whole} {last}".strip()
    return whole or first or last


def _without_address(cell: str) -> str:
    return ADDRESS.sub("", cell).strip(" \t<>()-\u2013:,;") if ADDRESS.search(cell) else cell


def _name_part(column: Column) -> str | None:
    """Return the part of a name that a heading indicates: first, last, whole, tag or None."""
    return _name_part_in(column.words - FILLER_WORDS)


@lru_cache(maxsize=1024)
def _name_part_in(words: frozenset[str]) -> str | None:
    if words & _EMAIL and not words & _NAME:
        return None
    is_name = words & _NAME or words <= _FIRST | _LAST | _ATTENDEE | _ANYBODY | _BUYER | {"by"}
    if words & _TAG and (is_name or words <= _TAG | _ATTENDEE):
        return "tag"
    if not words or not (
        is_name or words & (_FIRST | _LAST) - {"first", "last", "family", "given"}
    ):
        return None
    if bool(words & _FIRST) != bool(words & _LAST):
        return "first" if words & _FIRST else "last"
    return "whole"


def _owner_words(column: Column) -> frozenset[str]:
    said = _NAME - {"who"} | _FIRST | _LAST | _EMAIL | _WITH_EMAIL
    return column.words - FILLER_WORDS - said


def _subject(column: Column) -> _Subject:
    owner = _owner_words(column)
    is_person = _name_part(column) in ("first", "last") or column.words & (_EMAIL | {"full"})
    if owner & _BYSTANDER:
        return _Subject.OTHER
    if owner & _BUYER and not owner & _THING - {"ticket"}:
        return _Subject.BUYER
    if _name_part(column) == "tag":
        return _Subject.OTHER if owner & _THING else _Subject.NICKNAME
    if owner & _ATTENDEE or (owner == {"ticket"} and is_person):
        if owner - _ATTENDEE - _ANYBODY - {"ticket"}:  # "Player's club", "Primary registrant".
            return _Subject.OTHER if owner & _CLUB else _Subject.UNKNOWN
        return _Subject.ATTENDEE
    if owner & _THING:
        return _Subject.OTHER
    return _Subject.UNSPECIFIED if owner <= _ANYBODY else _Subject.UNKNOWN


def _may_have_names(column: Column) -> bool:
    """Whether most of its cells are words, other than statuses and things on sale."""
    shapes = (Shape.TEXT, Shape.REFERENCE) if _name_part(column) == "tag" else (Shape.TEXT,)
    names = [
        cell
        for cell in column.sample
        if shape_of(cell) in shapes and _without_address(cell) and not is_status(cell)
        if not _GOODS.intersection(words_of(cell)) and fold_text(cell) != "anonymous"
    ]
    return bool(names) and len(names) * 2 >= len(column.sample)


def _has_people(column: Column) -> bool:
    """Whether its cells look like different people's names, whatever its heading says."""
    names = [
        words
        for cell in column.sample
        if 1 <= len(words := _without_address(cell).split()) <= 4
        if not words[-1][0].islower()
        if all(not word[0].islower() or word in _PARTICLES for word in words)
        if not re.search(r"[\d:/!?]", "".join(words))
    ]
    is_varied = not column.is_repetitive
    return _may_have_names(column) and is_varied and len(names) * 2 > len(column.sample)


def _candidates(table: Table) -> list[_Candidate]:
    """Return each way in which the headings offer a name, the likeliest first."""
    groups = defaultdict[frozenset[str], list[list[Column]]](list)
    for column in table.filled:
        if not (part := _name_part(column)) or not _may_have_names(column):
            continue
        alike = groups[_owner_words(column) | ({"tag"} if part == "tag" else set())]
        # A first name and a surname of the same person are one name, and so is "Name" beside them.
        if group := next((it for it in alike if part not in map(_name_part, it)), None):
            group.append(column)
        else:
            alike.append([column])
    found = []
    for group in (group for alike in groups.values() for group in alike):
        halves = [column for column in group if _name_part(column) != "whole"]
        wholes = [column for column in group if column not in halves]
        apart = len(halves) == 2 and wholes and not _name_same_people(table, halves, wholes)
        found += [
            _Candidate(_subject(it[0]), it) for it in ([halves, wholes] if apart else [group])
        ]
    return sorted(found, key=lambda it: (it.subject, -len(it.columns[0].cells)))


def _best_name_columns(table: Table, candidates: list[_Candidate]) -> list[Column] | None:
    """Return the columns that hold the names, or None if others are as likely."""
    if not candidates or candidates[0].subject is _Subject.OTHER:
        if not any(map(_has_text, table.filled)):
            raise invalid(NO_NAMES)
        return None
    best, *others = candidates
    if len(others) > 12:  # Too many, as with a column for each seat of a team.
        return None
    is_shaky = not any(map(_has_people, best.columns))
    # A column headed only "Player" may hold levels, such as Beginner and Advanced.
    is_bare = not any(
        " " in cell or _name_part(it) != "whole" or it.words & _NAME
        for it in best.columns
        for cell in it.sample
    )
    for subject, columns in others:
        has_people = any(map(_has_people, columns))
        is_rival = (
            (subject == best.subject and len(columns[0].cells) * 2 > len(best.columns[0].cells))
            or (subject is _Subject.UNKNOWN and best.subject is _Subject.UNSPECIFIED and has_people)
            or (
                subject is _Subject.BUYER and best.subject is _Subject.UNKNOWN and not _is_who(best)
            )
            or (subject is _Subject.BUYER and best.subject is _Subject.NICKNAME)
            or ((is_shaky or is_bare) and has_people and subject is not _Subject.NICKNAME)
        )
        if is_rival and not _name_same_people(table, best.columns, columns):
            return None
    if is_shaky or best.subject in (_Subject.UNKNOWN, _Subject.BUYER):
        # The entrant may be in the answer to a question of the organizer's own.
        for column in table.filled:
            is_open = not column.words & (_THING | _BYSTANDER | _BUYER) or "your" in column.words
            is_full = any(" " in cell for cell in column.sample) and _has_people(column)
            if is_open and is_full and not _name_same_people(table, best.columns, [column]):
                return None
    return best.columns


def _is_who(candidate: _Candidate) -> bool:
    return "who" in candidate.columns[0].words and _has_people(candidate.columns[0])


def _has_text(column: Column) -> bool:
    return column.share(Shape.TEXT, Shape.REFERENCE) > 0 or _name_part(column) == "tag"


def _name_same_people(table: Table, one: Sequence[Column], other: Sequence[Column]) -> bool:
    """Whether two sets of columns name the same person in every row that has both."""
    for row in table.rows:
        first, second = (set(words_of(name_in(row, columns))) for columns in (one, other))
        if not (first <= second or second <= first):
            return False
    return True


def _adjacent_name_pairs(table: Table) -> list[list[Column]]:
    """Return adjacent columns that may be a first name and a surname, despite their headings."""
    people = [
        column for column in table.filled if not _name_part(column) and _may_have_names(column)
    ]
    return [[a, b] for a, b in pairwise(people[:5]) if b.place == a.place + 1]


def _choose_without_headings(table: Table, reading: Reading) -> list[Column]:
    """Choose the name columns. A name may come before or after its address, varying by line."""
    wordy = [column for column in table.filled if any(map(_may_be_name, column.cells))]
    if not wordy and "name" not in reading.choices:
        raise invalid(NO_NAMES)
    if len(table.rows) == 1 and len(wordy) > 2 and "name" not in reading.choices:
        raise invalid("That list is all on one line. Put each name on a line of its own.")
    named = [column for column in wordy if _may_have_names(column)]
    is_split = any(sum(_may_be_name(row.at(it)) for it in wordy) > 1 for row in table.rows)
    guess = wordy if not is_split else named if len(named) == 1 else None
    return choose_columns(table, reading, _NAMES, guess, [wordy[:1], *_adjacent_name_pairs(table)])


def _may_be_name(cell: str) -> bool:
    is_words = shape_of(cell) in (Shape.TEXT, Shape.REFERENCE) and not re.match(r"#\d", cell)
    return is_words and bool(_without_address(cell)) and not is_status(cell)


def _choose_fallback(
    table: Table, reading: Reading, names: list[Column], candidates: list[_Candidate]
) -> list[Column]:
    nameless = [row for row in table.rows if not name_in(row, names)]
    spares = [
        it
        for it in candidates[:12]
        if it.subject is not _Subject.OTHER and any(name_in(row, it.columns) for row in nameless)
    ]
    if not names or not (spares or "fallback" in reading.choices):
        return []
    # A buyer in a row with no attendee may be coming, or may have bought a T-shirt.
    is_theirs = spares and spares[0].subject is _Subject.NICKNAME
    guess = spares[0].columns if is_theirs else [] if "name" in reading.choices else None
    return choose_columns(table, reading, _FALLBACK, guess, [it.columns for it in spares])


def _email_columns(table: Table, names: list[Column]) -> list[Column] | None:
    """Return the entrant's own address first, and then the order's."""

    def rank(column: Column) -> tuple[int, bool]:
        owner = _owner_words(column)
        is_same = names and owner and owner == _owner_words(names[0])
        return -1 if is_same else _subject(column), not column.words & _EMAIL

    found = [
        column
        for column in table.filled
        if (count := sum(bool(ADDRESS.search(cell[:300])) for cell in column.sample))
        if column.words & _EMAIL or not column.heading or count * 2 > len(column.sample)
        if _subject(column) is not _Subject.OTHER or rank(column)[0] < 0
    ]
    if not found:  # Use a column headed "E-mail" anyway, to warn of its faulty addresses.
        return [it for it in table.filled if it.words & _EMAIL and not _owner_words(it)][:1]
    best, *others = found = sorted(found, key=rank)[:5]
    for other in others:
        pairs = [(fold_text(row.at(best)), fold_text(row.at(other))) for row in table.rows]
        # One address in every row may be the shop's own.
        is_rival = rank(other) == rank(best) or (best.is_repetitive and not other.is_repetitive)
        if is_rival and any("@" in a and "@" in b and a != b for a, b in pairs):
            return None
    # The rest are of use only where the best has gaps.
    return found if len(best.cells) < len(table.rows) or not best.heading else [best]


def _is_for_sale(column: Column) -> bool:
    """Whether it is headed like "Event name", and so may say what a row has signed up for."""
    return _subject(column) is _Subject.OTHER and bool(column.words & _FOR_SALE)


def _is_club(column: Column) -> bool:
    allowed = _CLUB | _ATTENDEE | {"school", "which"}
    is_headed = column.words & _CLUB and _owner_words(column) <= allowed
    return bool(is_headed) and column.share(Shape.TEXT, Shape.REFERENCE) >= 0.5
