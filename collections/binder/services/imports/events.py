"""Import events from a sheet."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from binder.models.batches import Batch
from binder.models.events import Event
from binder.models.performers import Performer
from binder.models.welcome import WELCOME_EVENT_SLUG
from binder.services.imports import cells
from binder.services.imports.matching import Matcher, without_repeats
from binder.services.imports.plans import Change, Entry, Plan, Values
from binder.services.imports.sheet_import import SLUG, SheetImport
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.links import WebAddressField
from fmsf_site.core.slugs import STEM_LENGTH, unused_slug
from fmsf_site.core.spreadsheets.dates import ORDER_KEY, read_spans
from fmsf_site.core.spreadsheets.import_choices import Reading
from fmsf_site.core.spreadsheets.named_columns import Heading
from fmsf_site.core.spreadsheets.tables import Row, Shape, shape_of
from fmsf_site.core.text import fold_text
from fmsf_site.core.time_zone_names import find_zone
from fmsf_site.core.time_zones import site_zone

HEADINGS = [
    Heading(
        "name",
        "Name",
        "event name, faire name, fair name, name event, event, faire, fair, festival, title",
        is_required=True,
    ),
    Heading("place", "Place", "location, venue, where, town, city, address"),
    Heading(
        "first_day",
        "First day",
        "start date, first date, start day, start, starts, from, date from, from date, begins, "
        "begin, opens, opening day, first, date, dates, when",
        is_required=True,
    ),
    Heading(
        "last_day",
        "Last day",
        "end date, last date, end day, end, ends, to, date to, to date, until, through, finish, "
        "closes, closing day, last",
    ),
    Heading("time_zone", "Time zone", "zone, tz"),
    Heading(
        "performers", "Performers", "performer, cast, actors, who, lineup, appearing", is_list=True
    ),
    Heading("website", "Website", "url, link, web"),
    Heading("is_public", "Public", "on public calendar"),
    Heading("is_faire", "Counts as a faire"),
    Heading("has_show", "Has a show"),
    SLUG,
]
_DAYS = ("first_day", "last_day")
_SEASON = timedelta(days=180)
"""A faire of the same name that is further off than this is another year's."""


def stored_events() -> list[Event]:
    """Return the troupe's own events, which the welcome code's is not."""
    own = Event.objects.exclude(slug=WELCOME_EVENT_SLUG)
    return list(own.order_by("first_day", "name", "pk").prefetch_related("performers"))


def event_values(event: Event) -> Values:
    values = {it.key: getattr(event, it.key) for it in HEADINGS if it.key != "performers"}
    names = [performer.name for performer in event.performers.all()] if event.pk else []
    return values | {"performers": sorted(names)}


class EventImport(SheetImport[Event]):
    noun, headings, model = "event", HEADINGS, Event

    def __init__(self, data: bytes, reading: Reading) -> None:
        super().__init__(data, reading)
        written = {
            entry.row.number: (self.cell(entry.row, "first_day"), self._last_day(entry.row))
            for entry in self.entries
        }
        spans = read_spans(written, reading)
        for entry in self.entries:
            span = spans[entry.row.number]
            if isinstance(span, Refusal):
                self.problems.append(entry.problem(span.detail))
                continue
            entry.values["first_day"] = span.first
            if span.last or "last_day" in self.columns:
                entry.values["last_day"] = span.last or span.first
        self._note_swapped_dates()

    def is_data(self, row: Row) -> bool:
        dates = sum(shape_of(cell) is Shape.DATE for cell in row.cells)
        return dates > 0 and sum(map(bool, row.cells)) > 2

    def read_cell(self, key: str, cell: str) -> Any:
        if key in _DAYS:
            return None  # They are read together, once all the rows are known.
        if key == "time_zone":
            return find_zone(cell) if cell else site_zone()
        if key == "performers":
            return self.performers.several(cells.paragraphs(cell))
        if key == "website":
            return self.read_text(key, _web_address(cell))
        if key in ("is_public", "is_faire", "has_show"):
            return cells.yes_or_no(cell, self.labels[key]) if cell else None
        return self.read_text(key, cell)

    def fill_plan(self, plan: Plan[Event]) -> None:
        entries = self.usable_entries({WELCOME_EVENT_SLUG}, plan)
        entries = [entry for entry in entries if "first_day" in entry.values]
        entries = without_repeats(entries, _identity, plan, "Keep one of the two.")
        events = stored_events()
        matches = self._match(entries, events, plan)
        slugs = {WELCOME_EVENT_SLUG, *(event.slug for event in events)}
        slugs |= {it.values.get("slug", "") for it in entries}
        for entry in entries:
            first_day = entry.values["first_day"]
            event = matches.get(entry) or Event(
                slug=entry.values.get("slug") or _new_slug(entry, slugs),
                first_day=first_day,
                last_day=first_day,
            )
            slugs.add(event.slug)
            # With no column for the last day, an event that is moved keeps its length.
            last_day = first_day + (event.last_day - event.first_day)
            wanted = {"last_day": last_day} | entry.values
            plan.changes.append(self.compare(event, event_values(event), wanted))
        named = (name for it in plan.changes for name in it.values["performers"])
        plan.new_performers = self.performers.new_among(named)
        plan.notes += _notes_on_codes(plan.changed)
        plan.notes += self._notes_on_zones(entries, plan.changes)

    def write(self, plan: Plan[Event]) -> None:
        ids = dict(Performer.objects.values_list("name", "pk"))
        for change in [*plan.added, *plan.changed]:
            for key in change.keys - {"performers"}:
                setattr(change.item, key, change.values[key])
        Event.objects.bulk_create(change.item for change in plan.added)
        Event.performers.through.objects.bulk_create(
            Event.performers.through(event_id=change.item.pk, performer_id=ids[name])
            for change in plan.added
            for name in change.values["performers"]
        )
        for change in plan.changed:  # One by one, so that calendar apps are told.
            change.item.save(update_fields=change.keys - {"performers"})
            if "performers" in change.keys:
                change.item.performers.set(ids[name] for name in change.values["performers"])

    def _note_swapped_dates(self) -> None:
        """Warn of a workbook made from dates in the other order: it took 1/5, but not 13/5."""
        places = {column.place for key in _DAYS for column in self.columns.get(key, [])}
        converted = [entry.row.number for entry in self.entries if places & entry.row.not_text]
        if converted and ORDER_KEY in self.reading.decisions:
            self.notes.append(
                f"Some days are dates, as in row {converted[0]}, and some are text. "
                "Check that the spreadsheet has not swapped day and month."
            )

    def _notes_on_zones(self, entries: list[Entry], changes: list[Change[Event]]) -> list[str]:
        """Say where the site's zone stands in: in UTC, an American Sunday's slips end at dusk."""
        rows = [
            entry.row.number
            for entry, change in zip(entries, changes, strict=True)
            if "time_zone" in change.keys and not self.cell(entry.row, "time_zone")
        ]
        if not rows:
            return []
        which = f"Row {rows[0]} and {len(rows) - 1} more have" if rows[1:] else f"Row {rows[0]} has"
        return [
            f"{which} no time zone, so slips will stop at midnight in {site_zone()}. "
            "For a faire elsewhere, give its Time zone, such as Eastern."
        ]

    def _last_day(self, row: Row) -> str:
        cell = self.cell(row, "last_day")
        return "" if cell in ("-", "\u2013", "\u2014") else cell

    def _match(
        self, entries: list[Entry], events: list[Event], plan: Plan[Event]
    ) -> dict[Entry, Event]:
        matcher = Matcher(entries, events, plan)
        matcher.match(lambda entry, event: _starts_with(entry, event) and _is_at(entry, event))
        matcher.match(_starts_with)
        matcher.match(lambda entry, event: _overlaps(entry, event) and _is_at(entry, event))
        is_whole_list = bool(matcher.matches)
        rows_named = Counter(entry.name_key for entry in entries)
        today = timezone.localdate()

        def was_moved(entry: Entry, event: Event) -> bool:
            """A list that has the other events, and has this name once, has moved that event."""
            is_history = event.last_day < today and event.batches.exists()
            return is_whole_list and rows_named[entry.name_key] == 1 and not is_history

        label = "A known name on other days"
        for entry, event in matcher.match_doubtful(_is_in_season, was_moved, self.reading, label):
            plan.notes.append(
                f"Row {entry.row.number} is added as a new event. The site's {event} of "
                f"{self.in_words('first_day', event.first_day)} stays."
            )
        return matcher.matches


def _identity(entry: Entry) -> tuple[object, ...]:
    return entry.name_key, entry.values["first_day"], fold_text(entry.values.get("place", ""))


def _starts_with(entry: Entry, event: Event) -> bool:
    return bool(entry.values["first_day"] == event.first_day)


def _is_at(entry: Entry, event: Event) -> bool:
    return fold_text(entry.values.get("place", event.place)) == fold_text(event.place)


def _overlaps(entry: Entry, event: Event) -> bool:
    first: date = entry.values["first_day"]
    last: date = entry.values.get("last_day") or first
    return first <= event.last_day and event.first_day <= last


def _is_in_season(entry: Entry, event: Event) -> bool:
    return bool(abs(entry.values["first_day"] - event.first_day) <= _SEASON)


def _new_slug(entry: Entry, taken: set[str]) -> str:
    """Return the name's slug, with the first day added for a faire's later weekends."""
    name, day = entry.values["name"], f" {entry.values['first_day']}"
    plain = unused_slug(name, (), fallback="event")
    dated = plain[: STEM_LENGTH - len(day)] + day
    return unused_slug(dated, taken, fallback="event") if plain in taken else plain


def _web_address(cell: str) -> str:
    try:
        link = "" if cells.is_placeholder(cell) else WebAddressField(required=False).clean(cell)
    except ValidationError:
        raise invalid(f'The website "{cell[:40]}" is no http or https link.') from None
    return link


def _notes_on_codes(changed: list[Change[Event]]) -> list[str]:
    moved = [it.item for it in changed if it.keys.intersection(_DAYS)]
    # A season's batches and a booth's move with their event.
    others = Batch.objects.filter(event__in=moved, print_run=None, performer=None)
    dated = others.exclude(valid_from=None, valid_through=None)
    ids = set(dated.values_list("event", flat=True))
    return [
        f"{event} has codes that work on certain days. Check those days under Batches of codes."
        for event in moved
        if event.pk in ids
    ]
