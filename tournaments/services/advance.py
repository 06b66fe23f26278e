"""Move a tournament forward: start it, open its next round, and pause or resume it."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from fmsf_site.core.errors import Refusal, invalid
from games.matches.services.endings import award
from games.rules.protocol import Malformed
from tournaments.models.tables import Side
from tournaments.models.tournaments import Tournament
from tournaments.services import results, start
from tournaments.services.precompute import allows_precompute
from tournaments.services.transaction import edit_tournament, lock_tournament
from tournaments.systems import swiss
from tournaments.systems.record import Record, System
from tournaments.systems.results import Ending
from tournaments.systems.tournament import cut_reached, is_over


@allows_precompute
def advance(*, tournament_id: int) -> None:
    """Do whatever is due: start, collect results, open tables, finish. Safe to repeat."""
    status = Tournament.objects.filter(pk=tournament_id).values_list("status", flat=True).first()
    if status == Tournament.Status.REGISTERING:
        _start_if_due(tournament_id)
    elif status == Tournament.Status.RUNNING:
        with edit_tournament(tournament_id):
            pass  # Opening and closing the editor does all that is due.


@transaction.atomic
def _start_if_due(tournament_id: int) -> None:
    waiting = Tournament.objects.filter(pk=tournament_id, status=Tournament.Status.REGISTERING)
    if (tournament := waiting.select_for_update().first()) and start.is_due(tournament):
        try:
            _start(tournament)
        except Refusal as refusal:
            tournament.status, tournament.warnings = Tournament.Status.CALLED_OFF, [refusal.detail]
            tournament.version += 1
            tournament.save(update_fields=["status", "warnings", "version"])


@allows_precompute
@transaction.atomic
def start_now(*, tournament_id: int, by: int | None = None) -> None:
    tournament = lock_tournament(tournament_id)
    if tournament.status != Tournament.Status.REGISTERING:
        raise Refusal("closed", "It is not waiting to start.")
    tournament.starts_at = timezone.now()
    tournament.save(update_fields=["starts_at"])
    _start(tournament, by=by)


@allows_precompute
def award_table(*, side: Side) -> None:
    """Give one player the win, as when the other has not come or has walked away."""
    with edit_tournament(side.table.tournament_id) as editor:
        table = results.get_open_table(editor, side.table_id)
        if table.match_id:
            award(match_id=table.match_id, seat=side.seat)
            editor.collect_online_results()
        else:
            results.record_result(editor, table, winners=[side.entrant_id], ending=Ending.FORFEIT)


def _start(tournament: Tournament, *, by: int | None = None) -> None:
    if len(starters := start.starters(tournament)) < 2:
        checked_in = " They have to be checked in." if tournament.check_in_minutes else ""
        raise Refusal("too-few", f"It takes at least two players.{checked_in}")
    try:
        start.begin(tournament, starters)
    except Malformed as problem:
        raise invalid(str(problem)) from None
    with edit_tournament(tournament.pk, by=by) as editor:
        editor.open_next_tables()
        editor.log("started it")


class NextStep(NamedTuple):
    key: str
    words: str


def next_step(record: Record[int]) -> NextStep | None:
    """Return what `go_ahead` would do now. It pairs nothing, so it is cheap."""
    if is_over(record):
        return None
    if cut := cut_reached(record):
        return None if cut.bracket.entrants else NextStep("cut", "Make the cut")
    if record.system is not System.SWISS:
        return None
    number, waiting = swiss.current_round(record)
    if not waiting:
        return None
    if len(waiting) == len(record.active):
        return NextStep(f"round-{number}", f"Pair round {number}")
    return NextStep(f"rest-of-round-{number}", f"Pair the rest of round {number}")


@allows_precompute
def go_ahead(*, tournament_id: int, step: str, by: int | None = None) -> None:
    """Pair the next Swiss round or make the cut, on an organizer's tap.

    `step` is the key that they were shown, so that a stale tap opens no later round.
    """
    with edit_tournament(tournament_id, by=by) as editor:
        if editor.tournament.paused:
            raise Refusal("paused", "The tournament is paused. Resume it first.")
        due = editor.work_out(next_step, editor.record)
        if due is None or due.key != step:
            raise Refusal("done", "That has been done already, so nothing was changed.")
        editor.open_next_tables()
        editor.log("made the cut" if step == "cut" else f"paired {step.replace('-', ' ')}")


@allows_precompute
def set_paused(*, tournament_id: int, paused: bool, by: int | None = None) -> None:
    """Pause or resume. In a pause, open tables play on and no new one opens. Safe to repeat."""
    with edit_tournament(tournament_id, by=by) as editor:
        if paused and not editor.tournament.paused:
            editor.tournament.paused = True
            editor.log("paused it")
        elif editor.tournament.paused and not paused:
            editor.resume()
