"""Reading routes.txt, whose head explains it."""

import re
from pathlib import Path
from string import Template
from typing import NamedTuple

PEOPLE = ["visitor", "guest", "fan", "other-fan", "organizer", "other-organizer", "owner"]
GROUPS = {
    "everybody": PEOPLE,
    "players": PEOPLE[1:],
    "members": PEOPLE[2:],
    "staff": PEOPLE[4:],
    "nobody": [],
}
SOCKET_VERBS = ("WATCH", "MOVE")


class Row(NamedTuple):
    verb: str
    address: str
    allowed: list[str]
    body: str = ""

    def __str__(self):
        return f"{self.verb} {self.address}"

    @property
    def method(self):
        return "POST" if self.verb == "ASK" else self.verb

    def filled_in(self, things):
        """A $name that the world lacks is an error."""
        address, body = (Template(text).substitute(things) for text in (self.address, self.body))
        return self._replace(address=address, body=body)


def people_in(names):
    return [person for name in names.split() for person in GROUPS.get(name, [name])]


def _rows():
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            verb, address, names, *body = re.split(r" {2,}", line)
            row = Row(verb, address, people_in(names), *body)
            yield from _admin_pages(row) if verb == "ADMIN" else [row]


def _admin_pages(row):
    listing, key, _ = row.address.rsplit("/", 2)
    powers, _, fields = row.body.partition(": ")
    adders, changers, deleters = (
        row.allowed if power in powers else [] for power in ("add", "change", "delete")
    )
    yield Row("GET", f"{listing}/", row.allowed)
    yield Row("GET", f"{listing}/add/", adders)
    yield Row("POST", f"{listing}/add/", adders, f"...{fields}")
    yield Row("GET", row.address, [])  # It only leads on to the next.
    yield Row("GET", f"{row.address}change/", row.allowed)
    yield Row("POST", f"{row.address}change/", changers, f"...{fields}")
    yield Row("GET", f"{row.address}history/", row.allowed)
    yield Row("GET", f"{row.address}delete/", deleters)
    yield Row("POST", f"{row.address}delete/", deleters, "post=yes")
    deletion = f"action=delete_selected&_selected_action={key}&post=yes"
    yield Row("POST", f"{listing}/", deleters, deletion)


REQUESTS = [row for row in _rows() if row.verb not in SOCKET_VERBS]
SOCKETS = [row for row in _rows() if row.verb in SOCKET_VERBS]
