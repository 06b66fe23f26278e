"""Changes that an organizer previews before confirming. One `Plan` drives both steps."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from binder.models.log import Deed
from fmsf_site.core.errors import Refusal
from tournaments.models.tables import Table
from tournaments.services import consequences
from tournaments.services.form_tokens import form_token
from tournaments.services.transaction import TournamentEditor, edit_tournament
from tournaments.systems.pairings import Pairing
from tournaments.systems.record import Record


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
    """More input for the token, to tell a repeated tap from the first if the text is the same."""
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
    places: list[str]
    """How the provisional standings would move.

    Every result alters these, so the token leaves them out. Final places are in `consequences`.
    """
    offers: dict[str, str]
    seal: str
    """The form token that confirms this preview."""


def preview(proposal: Proposal, *, tournament_id: int) -> Preview:
    with edit_tournament(tournament_id) as editor:
        plan = proposal.plan(editor)
        return _preview(plan, consequences.consequences_of(editor, plan.record, plan.pairings))


def apply(
    proposal: Proposal, *, tournament_id: int, seal: str | None = None, by: int | None = None
) -> Preview:
    """Make the change. Given a preview's `seal`, refuse unless that preview still holds."""
    with edit_tournament(tournament_id, by=by) as editor:
        plan = proposal.plan(editor)
        effects = consequences.consequences_of(editor, plan.record, plan.pairings)
        shown_preview = _preview(plan, effects)
        if seal is not None and seal != shown_preview.seal:
            raise StalePreview("changed", "Something has changed since the preview. Read it again.")
        editor.record = plan.record
        editor.start_tables(plan.pairings)
        editor.sync_tables(moved=plan.moved, undoing=plan.undoing)
        editor.log("\n".join([plan.log_text, *plan.notes, *effects.certain]), plan.kind)
        if plan.follow_up:
            plan.follow_up()
    return shown_preview


def _preview(plan: Plan, effects: consequences.Consequences) -> Preview:
    sentences = [*plan.notes, *effects.certain, *effects.prizes]
    seal = form_token(plan.summary, sentences, plan.shown)
    return Preview(plan.summary, sentences, effects.standings, plan.offers, seal)
