"""Changes that an organizer previews before confirming. One `Plan` drives both steps.

The preview describes what the plan would lead to: results, tables, places and prizes.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from binder.models.log import Deed
from fmsf_site.core.errors import Refusal
from tournaments.models.tables import Table
from tournaments.presenters.tables import table_infos
from tournaments.services import prizes
from tournaments.services.digests import digest
from tournaments.services.precompute import allows_precompute
from tournaments.services.results import describe_result
from tournaments.services.stored_record import RecordedTable, TableKey, differing_tables, key_of
from tournaments.services.transaction import (
    TournamentEditor,
    advances_automatically,
    edit_tournament,
)
from tournaments.systems.pairings import Pairing
from tournaments.systems.record import Record, System
from tournaments.systems.text import format_count
from tournaments.systems.tournament import current_stage, places_of

MAX_PLACES = 10

_Tables = dict[TableKey, RecordedTable]


class StalePreview(Refusal):
    """The tournament has changed since the preview. A new preview would be accepted."""


@dataclass(frozen=True)
class Plan:
    """The record that a proposal would produce, and how to describe and apply it."""

    record: Record[int]
    summary: str
    """A sentence that says what is changed."""
    log_text: str
    """The same for the log, where it follows the organizer's name."""
    kind: Deed.Kind = Deed.Kind.CHANGED
    notes: list[str] = field(default_factory=list)
    offers: dict[str, str] = field(default_factory=dict)
    """The proposal's optional flags that would make a difference, each with a label."""
    pairings: tuple[Pairing[int], ...] = ()
    """Tables to open on top of `record`."""
    shown: list[object] = field(default_factory=list)
    """More input for the seal, to tell a repeated tap from the first if the text is the same."""
    follow_up: Callable[[], None] | None = None
    """Called once the tables' rows agree with the new record."""
    moved: Table | None = None
    """The table whose result is taken out, or put back."""
    undoing: bool = False
    """Whether to restore struck rows. Otherwise an identical result counts as a new game."""


class Proposal(Protocol):
    def plan(self, editor: TournamentEditor) -> Plan:
        """Work out the change, without making it."""


@dataclass(frozen=True)
class Preview:
    summary: str
    consequences: list[str]
    to_log: list[str]
    """The consequences apart from prizes, which are logged as they move."""
    places: list[str]
    """How the provisional standings would move.

    Every result alters these, so the seal leaves them out. Final places are in `consequences`.
    """
    offers: dict[str, str]
    seal: str
    """The digest that confirms this preview."""


@allows_precompute
def preview(proposal: Proposal, *, tournament_id: int) -> Preview:
    with edit_tournament(tournament_id) as editor:
        shown, after = _preview(editor, proposal.plan(editor))
        before = editor.record
    return _with_places(shown, before, after)


@allows_precompute
def apply(
    proposal: Proposal, *, tournament_id: int, seal: str | None = None, by: int | None = None
) -> Preview:
    """Make the change. Given a preview's `seal`, refuse unless that preview still holds."""
    with edit_tournament(tournament_id, by=by) as editor:
        plan = proposal.plan(editor)
        before, (shown, after) = editor.record, _preview(editor, plan)
        if seal is not None and seal != shown.seal:
            raise StalePreview("changed", "Something has changed since the preview. Read it again.")
        editor.record = plan.record
        editor.start_tables(plan.pairings)
        editor.sync_tables(moved=plan.moved, undoing=plan.undoing)
        editor.log("\n".join([plan.log_text, *shown.to_log]), plan.kind)
        if plan.follow_up:
            plan.follow_up()
    return _with_places(shown, before, after)


def _preview(editor: TournamentEditor, plan: Plan) -> tuple[Preview, Record[int] | None]:
    """Compare the current record with the plan's, once any tables that are due have opened.

    Also return that record if it has provisional standings, for `_with_places`.
    """
    tournament, before = editor.tournament, editor.record
    after = editor.started(plan.record, plan.pairings)
    while advances_automatically(tournament, after) and (due := editor.draw(after).pairings):
        after = editor.started(after, due)
    tables = differing_tables(before, after)
    to_log = [
        *plan.notes,
        *_seed_changes(before, after),
        *_result_changes(before, after, *tables),
        *_table_changes(editor, *tables),
    ]
    old_places, places = editor.final_places(before), editor.final_places(after)
    if places is None:
        if old_places is not None:
            to_log.append("The tournament is no longer over, and has no final places until it is.")
    elif old_places is None:
        first = after.listed(one for one, place in places.items() if place == 1) or "nobody"
        to_log.append(f"The tournament ends, with {first} in first place.")
    else:
        to_log += _place_changes(before, old_places, places)
    consequences = [*to_log, *prizes.preview_changes(tournament, places or {}, after)]
    seal = digest((plan.summary, consequences, plan.shown))
    shown = Preview(plan.summary, consequences, to_log, [], plan.offers, seal)
    # Halfway through a bracket, everybody who is still in shares first place.
    is_bracket = after.system.is_bracket or (after.cut and after.cut.bracket.entrants)
    return shown, after if places is None and not is_bracket else None


def _with_places(shown: Preview, before: Record[int], after: Record[int] | None) -> Preview:
    """Add how the provisional standings move. That is slow, so call it with no lock held."""
    if after is None:
        return shown
    return replace(shown, places=_place_changes(before, places_of(before), places_of(after)))


def _seed_changes(before: Record[int], after: Record[int]) -> Iterator[str]:
    old, new = (record.cut.bracket.entrants if record.cut else () for record in (before, after))
    if new and new != old:
        yield f"The bracket is seeded in this order: {after.listed(new)}."


def _result_changes(before: Record[int], after: Record[int], *tables: _Tables) -> Iterator[str]:
    old, new = (Counter(one.result for one in each.values() if one.result) for each in tables)
    for result in (old - new).elements():
        yield f"This result is struck: {describe_result(result, before.names)}."
    for result in (new - old).elements():
        is_void = current_stage(before).system is System.POOL and after.gone & {*result.seats}
        verb = "is only noted" if is_void else "counts"
        yield f"This result {verb}: {describe_result(result, after.names)}."


def _table_changes(editor: TournamentEditor, old: _Tables, new: _Tables) -> Iterator[str]:
    listed = editor.record.listed
    opening = {key for key, recorded in new.items() if not recorded.result}
    for table in table_infos(editor.tournament.tables.filter(ending="")):
        if (key := key_of(table)) in opening or key not in old:
            opening.discard(key)
            continue
        station, players = table.station, listed(old[key].seats)
        online = " Their match on the site is stopped." if table.match_id else ""
        if same := next((other for other in opening if other[:2] == key[:2]), None):
            opening.remove(same)
        elif rest := next((other for other in opening if other.entrants < key.entrants), None):
            opening.remove(rest)
            yield f"Table {station} goes on: {listed(new[rest].seats)} are to play."
        elif key in new:
            yield f"Table {station} is then over.{online}"
        else:
            yield f"Table {station}, with {players}, is called off.{online}"
    yield from (f"{listed(new[key].seats)} are to play." for key in new if key in opening)


def _place_changes(before: Record[int], old: dict[int, int], new: dict[int, int]) -> list[str]:
    def place_text(place: int | None) -> str:
        return f"place {place}" if place else "no place"

    moves = [
        f"{before.name(one)} goes from {place_text(old.get(one))} to {place_text(new.get(one))}."
        for one in new | old
        if new.get(one) != old.get(one)
    ]
    if len(moves) > MAX_PLACES:
        rest = format_count(len(moves) - MAX_PLACES, "more player moves", "more players move")
        moves[MAX_PLACES:] = [f"Further down, {rest}."]
    return moves
