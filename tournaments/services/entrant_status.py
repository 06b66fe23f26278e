"""Change who is in a tournament that has begun: late entries, drops and disqualifications."""

from dataclasses import dataclass

from django.utils import timezone

from fmsf_site.core.errors import Refusal, not_found
from tournaments.models.entrants import Entrant
from tournaments.services import attendance
from tournaments.services.precompute import allows_precompute
from tournaments.services.proposals import Plan
from tournaments.services.start import freeze_deck, grown_to_fit
from tournaments.services.transaction import TournamentEditor, edit_tournament
from tournaments.systems import changes, reinstatement
from tournaments.systems.record import System, departed_entrants, disqualified_entrants
from tournaments.systems.results import Ending
from tournaments.systems.tournament import current_stage


@allows_precompute
def enter_late(
    *,
    tournament_id: int,
    entrant_id: int,
    with_byes: bool = False,
    plays_this_round: bool = False,
    by: int | None = None,
) -> None:
    """Add a listed entrant who missed the start to the record."""
    with edit_tournament(tournament_id, by=by) as editor:
        if (entrant := editor.tournament.entrants.filter(pk=entrant_id).first()) is None:
            raise not_found("There is no such entrant.")
        if entrant_id in editor.record.entrants:
            raise Refusal("entered", f"{entrant} is in the tournament already.")
        record = changes.enter_late(
            editor.record, entrant_id, with_byes=with_byes, plays_this_round=plays_this_round
        )
        editor.record = record = grown_to_fit(editor.tournament, record)
        entrant.seed, entrant.status = len(record.entrants), Entrant.Status.ENTERED
        entrant.checked_in_at = entrant.checked_in_at or timezone.now()
        frozen = freeze_deck(editor.tournament.game, entrant.user_id, entrant.deck)
        entrant.deck, entrant.kit, entrant.deck_trouble = frozen
        entrant.save(
            update_fields=["seed", "status", "checked_in_at", "deck", "kit", "deck_trouble"]
        )
        missed = ""
        if record.system is System.SWISS:
            missed = f", with {'a bye' if with_byes else 'a loss'} for each round missed"
            if plays_this_round and record.playing and not editor.tournament.paused:
                byes = [table.seats[0] for table in record.rounds[-1] if table.ending is Ending.BYE]
                editor.record = changes.unpair(record, byes)
                editor.open_next_tables()
        editor.log(f"entered {entrant} late{missed}")


@allows_precompute
def leave(*, tournament_id: int, user_id: int) -> None:
    """Drop a player at their own request. They forfeit any open table. Safe to repeat."""
    with edit_tournament(tournament_id, by=user_id) as editor:
        me = editor.tournament.entrants.filter(user=user_id).values_list("pk", flat=True).first()
        if me is None or me not in editor.record.entrants:
            raise not_found("You are not playing in this tournament.")
        if me not in departed_entrants(editor.record):
            editor.record = editor.record_without(me)
            editor.log("left the tournament")


@dataclass(frozen=True)
class Drop:
    entrant_id: int

    def plan(self, editor: TournamentEditor) -> Plan:
        name = _name_of(editor, self.entrant_id)
        if self.entrant_id in departed_entrants(editor.record):
            raise Refusal("left", f"{name} has left already.")
        record = editor.record_without(self.entrant_id)
        summary = f"{name} is dropped, and gets no more games."
        return Plan(record, summary, f"dropped {name}.", notes=_pool_notes(editor, name))


@dataclass(frozen=True)
class Disqualify:
    entrant_id: int

    def plan(self, editor: TournamentEditor) -> Plan:
        name = _name_of(editor, self.entrant_id)
        if self.entrant_id in disqualified_entrants(editor.record):
            raise Refusal("left", f"{name} has been disqualified already.")
        arrivals = attendance.arrivals(editor.tournament)
        record = changes.disqualify(editor.record, self.entrant_id, arrivals=arrivals)
        summary = f"{name} is disqualified, and comes last."
        return Plan(record, summary, f"disqualified {name}.", notes=_pool_notes(editor, name))


@dataclass(frozen=True)
class BringBack:
    """Reverses a disqualification if there is one, and otherwise a drop."""

    entrant_id: int

    def plan(self, editor: TournamentEditor) -> Plan:
        name, before = _name_of(editor, self.entrant_id), editor.record
        if self.entrant_id not in departed_entrants(before):
            raise Refusal("here", f"{name} is in the tournament.")
        what = "disqualification" if self.entrant_id in disqualified_entrants(before) else "drop"
        record = reinstatement.reinstate(before, self.entrant_id)
        notes = []
        if self.entrant_id in departed_entrants(record):
            notes.append(f"{name} had also been dropped, and stays so.")
        elif self.entrant_id not in current_stage(record).entrants:
            notes.append(f"The cut has been made without {name}.")
        summary = (
            f"The {what} of {name} is taken back. Any forfeit of theirs stays until you correct it."
        )
        return Plan(record, summary, f"took back the {what} of {name}.", notes=notes)


def _name_of(editor: TournamentEditor, entrant_id: int) -> str:
    if entrant_id not in editor.record.entrants:
        raise not_found("There is no such entrant.")
    return editor.record.name(entrant_id)


def _pool_notes(editor: TournamentEditor, name: str) -> list[str]:
    in_pools = current_stage(editor.record).system is System.POOL
    return [f"The bouts of {name} no longer count for anybody in the pool."] if in_pools else []
