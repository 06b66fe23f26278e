"""Import cards from a sheet, with their pictures."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from binder.abilities.card_text import describe_ability
from binder.abilities.parser import InvalidAbility, parse_ability
from binder.models.cards import Character
from binder.models.sets import CardSet
from binder.models.welcome import WELCOME_CARD_SLUG
from binder.services.finished_sets import finish_sets_on_commit
from binder.services.imports import cells
from binder.services.imports.card_pictures import choose_pictures
from binder.services.imports.matching import Matcher, without_repeats
from binder.services.imports.picture_sources import PictureSource
from binder.services.imports.plans import Entry, Plan, Values
from binder.services.imports.sheet_import import SLUG, SheetImport
from fmsf_site.core.errors import invalid
from fmsf_site.core.slugs import unused_slug
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.named_columns import Heading
from fmsf_site.core.spreadsheets.tables import Row
from fmsf_site.core.text import fold_text, letters_and_digits

HEADINGS = [
    Heading(
        "name",
        "Name",
        "card name, character name, name card, card title, title, card, character",
        is_required=True,
    ),
    Heading(
        "kind", "Kind", "card kind, kind card, type, card type, category, role", is_required=True
    ),
    Heading("performer", "Performer", "performer name, played by, actor, performers, cast"),
    Heading(
        "printed_text",
        "Text",
        "printed text, card text, rules text, ability text, ability, effect, rules, description",
    ),
    Heading(
        "picture",
        "Picture",
        "picture file, image, image file, file name, file, photo, scan, art, artwork",
    ),
    Heading("card_set", "Set", "set name, card set, series, edition, expansion"),
    Heading("number", "Number", "card number, collector number, no, card no, nr, num"),
    Heading("rarity", "Rarity"),
    Heading(
        "credit",
        "Credit",
        "credits, artist credit, art credit, photo credit, artist, illustrator, art by, "
        "photographer",
    ),
    Heading("whole_card", "Whole card", "full card"),
    Heading("motto", "Motto"),
    Heading("emblem", "Frame emblem"),
    Heading("colour", "Frame colour", "frame color"),
    Heading("ability", "Online ability"),
    SLUG,
]
_KINDS = {
    spelling: kind.value
    for kind in Character.PLAYABLE
    for spelling in (kind.value, f"{kind}s", f"{kind}card", f"{kind}character", kind[0])
}
_CHOICES = {"emblem": Character.Emblem.values, "colour": Character.Colour.values}
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?-{_MONTH}|{_MONTH}-\d\d")
_PATH_LENGTH = 500
_ABILITY_LENGTH = 300
_FIELDS = {"picture": "picture_id"}


def stored_cards() -> list[Character]:
    """Return the troupe's own cards. Starters, fencing cards and the welcome card are not."""
    own = Character.objects.filter(is_starter=False, kind__in=Character.PLAYABLE, guest_face={})
    return list(own.exclude(slug=WELCOME_CARD_SLUG).select_related("card_set").order_by("pk"))


def card_values(card: Character) -> Values:
    values = {it.key: getattr(card, _FIELDS.get(it.key, it.key)) for it in HEADINGS}
    return values | {"picture": card.picture_id or "", "card_set": _set_of(card)}


class CardImport(SheetImport[Character]):
    noun, headings, model = "card", HEADINGS, Character

    def __init__(self, data: bytes, reading: Reading, pictures: PictureSource) -> None:
        self._pictures = pictures
        self._starter_sets = CardSet.objects.filter(characters__is_starter=True)
        names = [card_set.name for card_set in self._own_sets()]
        self._stored_sets, self._set_names = set(names), {fold_text(it): it for it in names}
        self._closed_sets = {fold_text(it.name) for it in self._starter_sets} - {*self._set_names}
        super().__init__(data, reading)

    def is_data(self, row: Row) -> bool:
        return any(letters_and_digits(cell[:20]) in _KINDS for cell in row.cells)

    def read_cell(self, key: str, cell: str) -> Any:
        label = self.labels[key]
        match key:
            case "kind":
                return cells.one_of(_KINDS, cell, label)
            case "performer":
                return self.performers.one(cells.one_line(cell))
            case "printed_text":
                return cells.within(self.max_length(key), cells.paragraphs(cell), label)
            case "picture":
                is_empty = cells.is_placeholder(cell) and fold_text(cell) != "none"
                return "" if is_empty else cells.within(_PATH_LENGTH, cell, label)
            case "card_set":
                return self._set_name(cells.one_line(cell))
            case "number":
                return self.read_text(key, _number(cell))
            case "whole_card":
                return cells.yes_or_no(cell, label) if cell else None
            case "emblem" | "colour":
                return cells.one_of({it: it for it in _CHOICES[key]}, cell, label) if cell else None
            case "ability":
                return _ability(cell)
        return self.read_text(key, cell)

    def in_words(self, key: str, value: Any) -> str:
        if key == "picture" and value:
            return "a picture"
        if key in ("kind", *_CHOICES):
            return str(value).capitalize()
        return super().in_words(key, describe_ability(value) if key == "ability" else value)

    def fill_plan(self, plan: Plan[Character]) -> None:
        stored = stored_cards()
        slugs = {WELCOME_CARD_SLUG, *Character.objects.values_list("slug", flat=True)}
        entries = self.usable_entries(slugs - {card.slug for card in stored}, plan)
        advice = "Keep one, or give the two different Sets or Numbers."
        entries = without_repeats(entries, _identity, plan, advice)
        matches = self._match(entries, stored, plan)
        slugs |= {entry.values.get("slug", "") for entry in entries}
        cards = {entry: matches.get(entry) or _new_card(entry, slugs) for entry in entries}
        digests = choose_pictures(cards, self._pictures, plan)
        for entry, card in cards.items():
            before = card_values(card)
            wanted = entry.values | {"picture": digests.get(entry, before["picture"])}
            if wanted["picture"] not in ("", before["picture"]):
                wanted.setdefault("whole_card", True)
            plan.changes.append(self.compare(card, before, wanted))
        work = [change.values for change in [*plan.added, *plan.changed]]
        plan.new_performers = self.performers.new_among(it["performer"] for it in work)
        known = set(CardSet.objects.values_list("name", flat=True))
        plan.new_sets = sorted({it["card_set"] for it in work} - known - {""})

    def prepare(self, plan: Plan[Character]) -> None:
        self._pictures.store({it.values["picture"] for it in [*plan.added, *plan.changed]})

    def write(self, plan: Plan[Character]) -> None:
        slugs = set(CardSet.objects.values_list("slug", flat=True))
        for name in plan.new_sets:
            slug = unused_slug(name, slugs, fallback="set")
            slugs.add(CardSet.objects.create(name=name, slug=slug).slug)
        sets = {card_set.name: card_set for card_set in self._own_sets()}
        for change in [*plan.added, *plan.changed]:
            links = {
                "picture": change.values["picture"] or None,
                "card_set": sets.get(change.values["card_set"]),
            }
            for key in change.keys:
                setattr(change.item, _FIELDS.get(key, key), links.get(key, change.values[key]))
        Character.objects.bulk_create(change.item for change in plan.added)
        for change in plan.changed:
            change.item.save(update_fields=change.keys)
        if any("card_set" in change.keys for change in plan.changed):
            finish_sets_on_commit()

    def _own_sets(self) -> list[CardSet]:
        """Return the sets that a card can be put in. Of two with one name, the older is last."""
        return list(CardSet.objects.exclude(pk__in=self._starter_sets).order_by("-pk"))

    def _set_name(self, cell: str) -> str:
        if cell in self._stored_sets:
            return cell
        if fold_text(cell) in self._closed_sets:
            raise invalid(f'"{cell}" is the set of the site\'s own cards. Name yours differently.')
        if cells.is_placeholder(cell):
            return ""
        name = cells.within(CardSet._meta.get_field("name").max_length, cell, "Set")
        return self._set_names.setdefault(fold_text(name), name)

    def _match(
        self, entries: list[Entry], cards: list[Character], plan: Plan[Character]
    ) -> dict[Entry, Character]:
        matcher = Matcher(entries, cards, plan)
        matcher.match(lambda entry, card: _is_in_set(entry, card) and _has_number(entry, card))
        matcher.match(_is_in_set)
        matcher.match(lambda entry, card: not entry.values.get("card_set") or not card.card_set)
        sizes = Counter(card.card_set_id for card in cards)
        listed = Counter(card.card_set_id for card in matcher.matches.values())

        def was_moved(entry: Entry, card: Character) -> bool:
            """A list that has most of the card's old set, but not the card, has moved it."""
            return listed[card.card_set_id] * 2 >= sizes[card.card_set_id]

        label = "A known name in another set"
        for entry, card in matcher.match_doubtful(lambda *_: True, was_moved, self.reading, label):
            plan.notes.append(
                f"Row {entry.row.number} is added as a new card. "
                f"The site's {card} in {card.card_set} stays."
            )
        plan.notes += _notes_on_renames(entries, cards, matcher.matches)
        return matcher.matches


def _notes_on_renames(
    entries: list[Entry], cards: list[Character], matches: dict[Entry, Character]
) -> Iterator[str]:
    """Point out a new name at the set and number of a card that the sheet no longer lists."""
    listed = set(matches.values())
    places = {(_set_of(it), it.number): it for it in cards if it.number and it not in listed}
    for entry in entries:
        if entry not in matches and (card := places.get(_identity(entry)[1:])):
            yield (
                f"Row {entry.row.number} is added as a new card, though {card} has its number. "
                "To rename a card, edit the export."
            )


def _set_of(card: Character) -> str:
    return card.card_set.name if card.card_set else ""


def _identity(entry: Entry) -> tuple[str, str, str]:
    return entry.name_key, entry.values.get("card_set", ""), entry.values.get("number", "")


def _is_in_set(entry: Entry, card: Character) -> bool:
    return fold_text(entry.values.get("card_set", _set_of(card))) == fold_text(_set_of(card))


def _has_number(entry: Entry, card: Character) -> bool:
    """Ignore zeros in front, which a spreadsheet drops."""
    return bool(entry.values.get("number", card.number).lstrip("0") == card.number.lstrip("0"))


def _new_card(entry: Entry, slugs: set[str]) -> Character:
    slug = entry.values.get("slug") or unused_slug(entry.values["name"], slugs, fallback="card")
    slugs.add(slug)
    return Character(slug=slug)


def _number(cell: str) -> str:
    if _DATE.fullmatch(cell):
        raise invalid(
            f'The number "{cell[:30]}" is a date, which a spreadsheet makes of 7/25. '
            "Format the column as text, and type it again."
        )
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def _ability(cell: str) -> Any:
    try:
        ability = json.loads(cells.within(_ABILITY_LENGTH, cell, "Online ability") or "{}")
        parse_ability(ability)
    except InvalidAbility as error:
        raise invalid(str(error)) from None
    except ValueError:
        detail = "Online ability has to be as the export wrote it. Choose one on the card's page."
        raise invalid(detail) from None
    return ability
