"""Find each card's picture among some files, by name. No name is ever used as a path."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from pathlib import PurePosixPath

from binder.models.cards import Character
from fmsf_site.core.errors import invalid
from fmsf_site.core.text import fold_text, letters_and_digits

SPELLINGS_TRIED = 100
"""How many names to look up with `closest`. Comparing all with all would take too long."""

_READABLE = (".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".heic", ".heif")
_UNREADABLE = (".tif", ".tiff", ".bmp", ".pdf", ".psd", ".svg", ".avif")
"""A card whose only like-named file is one of these is told that it cannot be used."""
_EXTENSION = re.compile(f"(?:{'|'.join(map(re.escape, _READABLE + _UNREADABLE))})+$", re.IGNORECASE)


def export_name(card: Character) -> str:
    """Return the name of the card's picture in an export. It changes with the picture."""
    return f"{card.slug}-{card.picture_id[:8]}.webp" if card.picture_id else ""


def name_key(text: str) -> str:
    """Return what is left of a name without case, accents and punctuation."""
    return letters_and_digits(text.replace("&", "and")) or fold_text(text)


@lru_cache(maxsize=4096)
def stem_key(file: str) -> str:
    return name_key(_stem(file))


class PictureFinder:
    """Each method returns one file's name, and raises Refusal if several fit."""

    def __init__(self, files: Iterable[str], card_names: Iterable[str]) -> None:
        self._card_names = set(map(fold_text, card_names))
        self._card_keys = set(map(name_key, self._card_names))
        self._by_stem = defaultdict[str, list[str]](list)
        for file in files:
            self._by_stem[stem_key(file)].append(file)

    def named(self, cell: str, set_name: str) -> str | None:
        """Find the file that a Picture cell names, with or without its folders and extension."""
        wanted = unicodedata.normalize("NFC", cell.replace("\\", "/"))
        files = self._by_stem.get(stem_key(wanted), [])
        if extension := _extension(wanted):
            files = [file for file in files if _extension(file) == extension]
        files = _prefer(files, (it for it in files if _is_readable(it)))
        folder = PurePosixPath(wanted).parent.name
        files = _prefer(files, (it for it in files if _is_in(it, folder)))
        files = _prefer(files, (it for it in files if it == wanted))
        files = _prefer(files, (it for it in files if _stem(it) == _stem(wanted)))
        return _only(files, set_name, f'"{cell[:60]}"')

    def with_another_extension(self, cell: str) -> list[str]:
        return self._by_stem.get(stem_key(cell.replace("\\", "/")), [])

    def named_like(self, name: str, set_name: str, number: str) -> str | None:
        """Find the file named like a card, perhaps with its set, or with its number in front."""
        digits = re.match(r"#?0*(\d+)", number)
        numbers = [number, *(digits[1].zfill(width) for width in (1, 2, 3) if digits)]
        with_set = [f"{name} {set_name}", f"{set_name} {name}"] if set_name else []
        for stems in (with_set, [f"{it} {name}" for it in numbers if it], [name]):
            files = [
                file
                for key in dict.fromkeys(map(name_key, stems))
                if key == name_key(name) or key not in self._card_keys
                for file in self._by_stem.get(key, [])
                if _extension(file) and not self._is_for_another(file, name)
            ]
            if files:
                return _only(_prefer(files, filter(_is_readable, files)), set_name, name)
        return None

    def _is_for_another(self, file: str, name: str) -> bool:
        """Return whether it has another card's very name, as Rosé.jpg does for Rose."""
        stem = fold_text(_stem(file))
        return stem != fold_text(name) and stem in self._card_names


def superseded(old: list[str], new: list[str]) -> list[str]:
    """Return the old files for which a like-named new one stands in.

    It has to be in the same folder, unless it has none and the old ones have just one.
    """
    arrived = {(_folder(file), stem_key(file)) for file in new}
    folders = defaultdict[str, set[str]](set)
    for file in old:
        folders[stem_key(file)].add(_folder(file))
    arrived |= {
        (min(its), stem) for stem, its in folders.items() if len(its) == 1 and ("", stem) in arrived
    }
    return [file for file in old if (_folder(file), stem_key(file)) in arrived]


def closest(name: str, files: Iterable[str]) -> str | None:
    """Return a file whose name looks like a misspelling of this one. Numbers have to agree."""
    key = stem_key(name)
    digits = re.findall(r"\d+", key)
    alike = {stem: it for it in files if re.findall(r"\d+", stem := stem_key(it)) == digits}
    return next((alike[stem] for stem in get_close_matches(key, alike, 1, 0.88)), None)


def _only(files: list[str], set_name: str, wanted: str) -> str | None:
    files = _prefer(files, (file for file in files if _is_in(file, set_name)))
    if files[1:]:
        raise invalid(
            f"Several pictures could be {wanted}: {', '.join(files[:5])}. "
            "Keep one, or give its whole name under Picture."
        )
    return files[0] if files else None


def _prefer(files: list[str], better: Iterable[str]) -> list[str]:
    return list(better) or files


def _is_in(file: str, folder: str) -> bool:
    return bool(folder) and name_key(folder) in map(name_key, file.split("/")[:-1])


def _folder(file: str) -> str:
    return file.rpartition("/")[0]


def _stem(file: str) -> str:
    return _EXTENSION.sub("", file.rpartition("/")[2])


def _extension(file: str) -> str:
    suffix = PurePosixPath(file).suffix.lower()
    return suffix.replace(".jpeg", ".jpg") if suffix in _READABLE + _UNREADABLE else ""


def _is_readable(file: str) -> bool:
    return _extension(file) in _READABLE
