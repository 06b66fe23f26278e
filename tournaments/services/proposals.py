"""Changes that an organizer reads about first. The preview and the deed come from one plan."""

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
    """A fresh preview would get past this one."""


@dataclass(frozen=True)
class Plan:
    record: Record[int]
    summary: str
    """A sentence that says what is changed."""
    deed: str
    """The same for the log, to follow the organizer's name."""
    kind: Deed.Kind = Deed.Kind.CHANGED
    notes: list[str] = field(default_factory=list)
    offers: dict[str, str] = field(default_factory=dict)
    """The proposal's flags that would make a difference, with words for each."""
    pairings: tuple[Pairing[int], ...] = ()
    """To be seated, on top of `record`."""
    shown: list[object] = field(default_factory=list)
    """Whatever else tells a second tap from the first, where the sentences would be the same."""
    follow_up: Callable[[], None] | None = None
    """Called once the tables' rows agree with the new record."""
    moved: Table | None = None
    """The table whose result is taken out, or put back."""
    undoing: bool = False
    """Struck rows come back. Otherwise a game that ends as a struck one did is a new game."""


class Proposal(Protocol):
    def plan(self, desk: TournamentEditor) -> Plan:
        """Changes nothing."""


@dataclass(frozen=True)
class Preview:
    summary: str
    consequences: list[str]
    places: list[str]
    """How the standings of a tournament that goes on would move. Every result alters these, so
    the seal leaves them out. Final places are among the consequences."""
    offers: dict[str, str]
    seal: str


def preview(proposal: Proposal, *, tournament_id: int) -> Preview:
    with edit_tournament(tournament_id) as desk:
        plan = proposal.plan(desk)
        return _preview(plan, consequences.consequences_of(desk, plan.record, plan.pairings))


def apply(
    proposal: Proposal, *, tournament_id: int, seal: str | None = None, by: int | None = None
) -> Preview:
    """With the `seal` of a preview, it is refused unless that preview still holds."""
    with edit_tournament(tournament_id, by=by) as desk:
        plan = proposal.plan(desk)
        told = consequences.consequences_of(desk, plan.record, plan.pairings)
        seen = _preview(plan, told)
        if seal is not None and seal != seen.seal:
            raise StalePreview("changed", "Something has changed since the preview. Read it again.")
        desk.record = plan.record
        desk.seat(plan.pairings)
        desk.write_up(moved=plan.moved, undoing=plan.undoing)
        desk.log("\n".join([plan.deed, *plan.notes, *told.certain]), plan.kind)
        if plan.follow_up:
            plan.follow_up()
    return seen


def _preview(plan: Plan, told: consequences.Consequences) -> Preview:
    sentences = [*plan.notes, *told.certain, *told.prizes]
    seal = form_token(plan.summary, sentences, plan.shown)
    return Preview(plan.summary, sentences, told.for_now, plan.offers, seal)
