"""Read and write performers' names in a sheet."""

import re
from collections.abc import Iterable, Iterator

from binder.models.performers import Performer
from binder.services.imports import cells
from binder.services.imports.picture_names import SPELLINGS_TRIED, closest
from fmsf_site.core.slugs import unused_slug
from fmsf_site.core.text import fold_text

MAX_LIST_LENGTH = 4000

_NAME_LENGTH = Performer._meta.get_field("name").max_length or 0
_FIRM_SEPARATOR = r"[;\n|]"
_ANY_SEPARATOR = r"[,;\n|/•]|(?<!\S)(?:and|&|\+)(?!\S)"
_LOOSE_SEPARATOR = rf"{_ANY_SEPARATOR}|[&+]"
_QUOTED = r'(?<![^\s,;|/])"((?:[^"]|"")+)"(?= *(?:$|[,;\n|/]|(?:and|&|\+) ))'
_SUFFIX = re.compile(r"(?:[JS]r|Esq)\.?|I{2,3}|IV")


class PerformerNames:
    """The performers that the site has, and those whom a sheet adds."""

    def __init__(self) -> None:
        self.reload()
        self._known = {fold_text(name): name for name in sorted(self._stored)}

    def reload(self) -> None:
        self._stored = set(Performer.objects.values_list("name", flat=True))

    def one(self, cell: str) -> str:
        """Return the name as the site spells it, or else as the sheet first did."""
        if cell in self._stored:
            return cell
        if cells.is_placeholder(cell) and fold_text(cell) not in self._known:
            return ""
        return self._spelling(cell)

    def several(self, cell: str) -> list[str]:
        """Split a list of names. One that is known or in quotes is kept whole.

        Where semicolons or lines separate the names, commas and "and" do so only beside a known
        name, since "Lee, Ann" and "Salt and Pepper" may be one.
        """
        pieces = re.split(_QUOTED, cells.within(MAX_LIST_LENGTH, cell, "Performers").strip("; "))
        is_firm = any(re.search(_FIRM_SEPARATOR, text) for text in pieces[::2])
        names = [self._spelling(text.replace('""', '"')) for text in pieces[1::2]]
        for text in pieces[::2]:
            for name in self._split(text, _FIRM_SEPARATOR if is_firm else _ANY_SEPARATOR):
                names += map(self.one, self._people_in(name))
        return sorted(set(names) - {""})

    def new_among(self, names: Iterable[str]) -> list[str]:
        return sorted(set(names) - self._stored - {""})

    def notes_on_spellings(self, new: list[str]) -> Iterator[str]:
        """Point out new names that may be typos, which would part a performer from their cards."""
        earlier = sorted(self._stored)
        for name in new[:SPELLINGS_TRIED]:
            if alike := closest(name, earlier):
                yield (
                    f"{name} is a new performer, spelt nearly like {alike}. "
                    "If they are one person, spell them alike."
                )
            earlier.append(name)

    def _people_in(self, name: str) -> list[str]:
        """Split further beside a known name. A card's duo, "Ann & Bo", brings Ann and Bo too."""
        if fold_text(name) in self._known:
            members = [it.strip() for it in re.split(_LOOSE_SEPARATOR, name, flags=re.IGNORECASE)]
            is_duo = all(fold_text(it) in self._known for it in members)
            return [name, *members] if is_duo else [name]
        parts = self._split(name, _LOOSE_SEPARATOR)
        is_list = not parts[0] or any(fold_text(part) in self._known for part in parts)
        return parts if is_list else [name]

    def _spelling(self, name: str) -> str:
        name = cells.within(_NAME_LENGTH, cells.one_line(name), f'The performer "{name[:40]}"')
        return name if name in self._stored else self._known.setdefault(fold_text(name), name)

    def _split(self, text: str, separator: str) -> list[str]:
        parts = re.split(f"({separator})", text, flags=re.IGNORECASE)  # Names are at even places.
        names, start = [], 0
        while start < len(parts):
            end = start
            for place in range(start + 2, min(len(parts), start + _NAME_LENGTH), 2):
                joined = "".join(parts[start : place + 1]).strip()
                has_suffix = place == end + 2 and _SUFFIX.fullmatch(parts[place].strip())
                if has_suffix or fold_text(joined) in self._known or cells.is_placeholder(joined):
                    end = place
            names.append("".join(parts[start : end + 1]).strip())
            start = end + 2
        return names


def create_performers(names: list[str]) -> None:
    slugs = set(Performer.objects.values_list("slug", flat=True))
    performers = []
    for name in names:
        slugs.add(slug := unused_slug(name, slugs, fallback="performer"))
        performers.append(Performer(name=name, slug=slug))
    Performer.objects.bulk_create(performers)


def join_names(names: Iterable[str]) -> str:
    """Write a list that `several` reads back, even on a site that knows none of the names."""

    def quoted(name: str) -> str:
        is_plain = not re.search(f'"|{_LOOSE_SEPARATOR}', name, re.IGNORECASE)
        escaped = name.replace('"', '""')
        return name if is_plain and not cells.is_placeholder(name) else f'"{escaped}"'

    return "; ".join(map(quoted, names))
