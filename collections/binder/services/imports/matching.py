"""Decide which card or event of the site each row of a sheet is about."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import Generic

from binder.services.imports.plans import Entry, Item, Plan
from fmsf_site.core.spreadsheets.import_choices import Decision, Reading
from fmsf_site.core.text import fold_text

SAME_NAME_KEY = "same-name"
NEW, CHANGE = "new", "change"


def without_repeats(
    entries: list[Entry], identity: Callable[[Entry], Hashable], plan: Plan[Item], advice: str
) -> list[Entry]:
    """Drop rows that repeat another. One that contradicts it is a problem."""
    by_slug: dict[str, Entry] = {}
    by_identity = {identity(entry): entry for entry in entries[::-1] if "slug" in entry.values}
    kept = []
    for entry in entries:
        if slug := entry.values.get("slug"):
            first = by_slug.setdefault(slug, entry)
        else:
            first = by_identity.setdefault(identity(entry), entry)
        if first is entry:
            kept.append(entry)
        elif entry.values == first.values:
            plan.notes.append(f"Row {entry.row.number} repeats row {first.row.number}.")
        elif slug:
            cause = f"It has the same Slug as row {first.row.number}. A new row needs none."
            plan.problems.append(entry.problem(cause))
        else:
            cause = f"Row {first.row.number} is also {first.values['name']}, and differs. {advice}"
            plan.problems.append(entry.problem(cause))
    return kept


class Matcher(Generic[Item]):
    """Pairs rows with the site's items: by slug, and then by name, under ever looser tests."""

    def __init__(self, entries: list[Entry], items: list[Item], plan: Plan[Item]) -> None:
        self._plan: Plan[Item] = plan
        by_slug = {item.slug: item for item in items}
        self.matches: dict[Entry, Item] = {
            entry: by_slug[entry.values["slug"]]
            for entry in entries
            if entry.values.get("slug") in by_slug
        }
        self._open = [entry for entry in entries if entry not in self.matches]
        self._free: dict[str, list[Item]] = defaultdict(list)
        taken = set(self.matches.values())
        for item in items:
            if item not in taken:
                self._free[fold_text(item.name)].append(item)

    def match(self, test: Callable[[Entry, Item], bool]) -> None:
        """Pair each open row with the one free item of its name that passes."""
        for entry, found in self._candidates(test):
            if found[1:]:
                self._open.remove(entry)
                cause = (
                    f"The site has {len(found)} called {found[0].name} that it could be. "
                    "Start from the export, whose Slug column says which."
                )
                self._plan.problems.append(entry.problem(cause))
            else:
                self._pair(entry, found[0])

    def match_doubtful(
        self,
        test: Callable[[Entry, Item], bool],
        is_likely: Callable[[Entry, Item], bool],
        reading: Reading,
        label: str,
    ) -> list[tuple[Entry, Item]]:
        """Settle rows that are either a namesake or a correction, and return the namesakes.

        `is_likely` tells a correction, unless the user has chosen for all such rows.
        """
        options = {"auto": "As listed", NEW: "Add it as new", CHANGE: "Change the known one"}
        chosen = reading.choices.get(SAME_NAME_KEY, "")
        choice = chosen if chosen in options else "auto"
        namesakes = []
        for entry, found in self._candidates(test):
            reading.record(Decision(SAME_NAME_KEY, label, "", options, choice))
            if not found[1:] and choice != NEW and (choice == CHANGE or is_likely(entry, found[0])):
                self._pair(entry, found[0])
            else:
                namesakes.append((entry, found[0]))
        return namesakes

    def _candidates(
        self, test: Callable[[Entry, Item], bool]
    ) -> Iterator[tuple[Entry, list[Item]]]:
        for entry in list(self._open):
            if found := [item for item in self._free[entry.name_key] if test(entry, item)]:
                yield entry, found

    def _pair(self, entry: Entry, item: Item) -> None:
        self.matches[entry] = item
        self._open.remove(entry)
        self._free[entry.name_key].remove(item)
