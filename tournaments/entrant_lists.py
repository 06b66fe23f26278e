"""Entrants out of a ticket shop's export, a form's answers, a spreadsheet or a pasted list."""

import re
import unicodedata
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from binder.base.refusals import Refusal, invalid
from binder.base.sheets import Problem, Row, read_sheet
from binder.base.words import folded, letters_of
from tournaments.systems.checking import MOST_ENTRANTS

LONGEST_NAME = 100

_WHOSE = ["attendee", "participant", "player", "entrant", "fencer", "your", "what is your", ""]


def _asked(*words: str) -> list[str]:
    """The attendee's own column comes first, since a ticket may also name its buyer."""
    return [f"{whose} {word}" for whose in _WHOSE for word in words]


_HEADINGS = {
    "name": [
        *_asked("full name", "name"),
        *["names", "first and last name", "display name"],
        *["player", "entrant", "participant", "fencer", "attendee", "competitor"],
        *["players", "entrants", "participants", "fencers", "attendees", "competitors"],
        *["nom", "nombre", "naam", "spieler", "teilnehmer"],
    ],
    # No heading means these two, so they are filled only in a list that has none.
    "second cell": [],
    "third cell": [],
    "first name": [*_asked("first name", "given name", "forename"), "first", "vorname", "prénom"],
    "last name": [*_asked("last name", "family name", "surname"), "last", "nachname"],
    "tag": _asked("gamer tag", "tag", "nickname", "handle", "alias", "username"),
    "email": [*_asked("email", "email address"), "emails", "mail", "email adresse", "courriel"],
    "club": _asked("club", "club name", "salle", "team"),
    "status": [*_asked("status"), "ticket status", "order status", "registration status", "rsvp"],
    "cancelled": ["cancelled", "canceled", "refunded", "void"],
}
_NOT_COMING = re.compile(
    r"cancel+ed|refunded|voided|void$|notattending|notgoing|notcoming|declined|deleted|withdrawn"
    r"|transferred|no$"
)
_ADDRESS = re.compile(r"(?:mailto:)?([^\s<>(),;:]+@[^\s<>(),;:]+\.[^\s<>(),;:]+)", re.IGNORECASE)
_BULLET = re.compile(r"^(\d+[.)]|[-*•])\s+")


class Listed(NamedTuple):
    row: int
    name: str
    email: str | None
    club: str


class EntrantList(NamedTuple):
    entrants: list[Listed]
    skipped: list[Problem]
    warnings: list[str]


def read_entrants(data: bytes) -> EntrantList:
    """Whom an import would add, in the file's order. Raises Refusal if it is no such list."""
    rows, skipped, warnings = read_sheet(data, _HEADINGS, most_rows=MOST_ENTRANTS, unheaded=3)
    entrants: dict[tuple[str, str | None], Listed] = {}
    first_rows: dict[str, int] = {}
    for row in rows:
        try:
            entrant = _entrant(row, warnings)
            name = folded(entrant.name)
            if (first := entrants.setdefault((name, entrant.email), entrant)) is not entrant:
                raise invalid(f"{entrant.name} is in row {first.row} already.")
        except Refusal as refusal:
            text = ", ".join(filter(None, row.cells.values()))
            skipped.append(Problem(row.number, text, refusal.detail))
            continue
        if (namesake := first_rows.setdefault(name, row.number)) != row.number:
            warnings.append(
                f"Rows {namesake} and {row.number} both have {entrant.name}, with different "
                "e-mail addresses. They are taken for two people."
            )
    if rows and not any(_name_and_email(row)[0] for row in rows):
        raise invalid('That list has no names. Put the heading "Name" above them.')
    return EntrantList(list(entrants.values()), sorted(skipped), warnings)


def _entrant(row: Row, warnings: list[str]) -> Listed:
    name, written = _name_and_email(row)
    if not name:
        raise invalid("It has no name.")
    if len(name) > LONGEST_NAME:
        raise invalid(f"The name is longer than {LONGEST_NAME} characters.")
    if _NOT_COMING.match(letters_of(row.cells["status"])):
        raise invalid(f'{name} is marked "{_tidy(row.cells["status"])}".')
    if letters_of(row.cells["cancelled"]) not in ("", "no", "n", "false", "0", "000"):
        raise invalid(f"{name} is marked as cancelled.")
    if len(_loose_words(row)) > 1:
        warnings.append(f'Row {row.number}: With no headings, "{name}" is taken for one name.')
    email = _address(written)
    if written and not email:
        warnings.append(f"Row {row.number}: {name} is added without the faulty e-mail address.")
    return Listed(row.number, name, email, _tidy(row.cells["club"]))


def _name_and_email(row: Row) -> tuple[str, str]:
    cells = row.cells
    whole = _BULLET.sub("", ", ".join(_loose_words(row)))
    first, last = cells["first name"], cells["last name"]
    # Beside a column of first names or of surnames alone, "Name" may be the other half.
    if first and last:
        name = f"{first} {last}"
    elif whole and folded(first or last) not in folded(whole):
        name = f"{first} {whole} {last}"
    else:
        name = whole or first or last or cells["tag"]
    found = _ADDRESS.search(" ".join(_loose_cells(row)))
    return _tidy(name), cells["email"] or (found[0] if found else "")


def _loose_cells(row: Row) -> list[str]:
    return [row.cells[column] for column in ("name", "second cell", "third cell")]


def _loose_words(row: Row) -> list[str]:
    """What is left without an address, which may be typed anywhere beside a name."""
    texts = (
        _ADDRESS.sub("", cell).strip(" \t<>()-\u2013:,;") if _ADDRESS.search(cell) else cell
        for cell in _loose_cells(row)
    )
    return list(filter(None, texts))


def _address(written: str) -> str | None:
    if not (found := _ADDRESS.search(_tidy(written))):
        return None
    try:
        validate_email(found[1])
    except ValidationError:
        return None
    return found[1].lower()


def _tidy(text: str) -> str:
    """One line, without control characters. Joiners stay, since some scripts spell with them."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in text if c in "\u200c\u200d" or unicodedata.category(c) not in ("Cc", "Cf"))
    return "".join(kept).strip()
