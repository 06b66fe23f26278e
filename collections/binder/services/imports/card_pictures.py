"""Decide which picture each row of a sheet of cards gets."""

from collections.abc import Mapping

from binder.models.cards import Character
from binder.services.imports.picture_names import (
    SPELLINGS_TRIED,
    PictureFinder,
    closest,
    export_name,
)
from binder.services.imports.picture_sources import PictureSource
from binder.services.imports.plans import Entry, Plan
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.text import fold_text

_NAMES_LISTED = 20


def choose_pictures(
    cards: Mapping[Entry, Character], source: PictureSource, plan: Plan[Character]
) -> dict[Entry, str]:
    """Return the digest of each row's picture, or "" for none. Other rows keep what they have.

    Faults go to the plan's problems. A card with no picture at all is only noted, unless a file
    that nothing uses looks like a misspelling of its name.
    """
    finder = PictureFinder(source.names, (entry.values["name"] for entry in cards))
    files: dict[Entry, str] = {}
    digests: dict[Entry, str] = {}
    faulty, kept = set(), False
    for entry, card in cards.items():
        try:
            if fold_text(entry.values.get("picture", "")) == "none":
                digests[entry] = ""
            elif card.picture_id and not source.names:  # A corrected sheet needs no pictures again.
                kept |= entry.values.get("picture", "") not in ("", export_name(card))
            elif file := _find_file(entry, card, finder, has_files=bool(source.names)):
                files[entry] = file
        except Refusal as refusal:
            faulty.add(entry)
            plan.problems.append(entry.problem(refusal.detail))

    results = source.digests(list(files.values()))
    for entry, file in files.items():
        if isinstance(result := results[file], Refusal):
            plan.problems.append(entry.problem(f"{file}: {result.detail}"))
        else:
            digests[entry] = result

    unused = [name for name in source.names if name not in results]
    settled = {*files, *digests, *faulty}
    bare = [entry for entry, card in cards.items() if entry not in settled and not card.picture_id]
    for entry in bare[:SPELLINGS_TRIED]:
        if file := closest(entry.values["name"], unused):
            cause = (
                f"Its picture is missing, but {file} is spelt nearly like it. "
                'Rename the file, or give its name under Picture, or write "none" there.'
            )
            plan.problems.append(entry.problem(cause))
            bare.remove(entry)
            unused.remove(file)
    if bare and source.names:
        rows = [f"{entry.values['name']} (row {entry.row.number})" for entry in bare]
        plan.notes.append(f"No picture was found for {_listed(rows)}.")
    if kept:
        plan.notes.append("No pictures were given, so the cards keep the ones that they have.")
    if unused:
        plan.notes.append(f"No card uses {_listed(unused)}.")
    return digests


def _find_file(
    entry: Entry, card: Character, finder: PictureFinder, *, has_files: bool
) -> str | None:
    cell, set_name = entry.values.get("picture", ""), entry.values.get("card_set", "")
    if cell and (file := finder.named(cell, set_name)):
        return file
    # An exported sheet names the picture that the card has, and need not come with it.
    if cell and cell != export_name(card):
        why = "is missing" if has_files else "is missing: no pictures were given"
        hint = "".join(f" Did you mean {it}?" for it in finder.with_another_extension(cell)[:1])
        raise invalid(f'The picture "{cell[:80]}" {why}.{hint}')
    return finder.named_like(entry.values["name"], set_name, entry.values.get("number", ""))


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return ", ".join(names[:_NAMES_LISTED]) + (f" and {more:,} more" if more > 0 else "")
