"""The one way for a tournament to go forward."""

from django.db import transaction
from django.utils import timezone

from fmsf_site.core.errors import Refusal, invalid
from games.matches.services.endings import award
from games.rules.protocol import Malformed
from tournaments.models.tables import Side
from tournaments.models.tournaments import Tournament
from tournaments.services import results, start
from tournaments.services.transaction import desk_of, lock
from tournaments.systems.results import Ending

TOO_FEW = "It takes at least two players."


@transaction.atomic
def advance(*, tournament_id: int) -> None:
    """Do whatever is due: start, take in results, open tables, finish. Safe to repeat."""
    tournament = Tournament.objects.select_for_update().filter(pk=tournament_id).first()
    if tournament is None:
        return
    if tournament.status == Tournament.Status.REGISTERING and start.is_due(tournament):
        try:
            _start(tournament)
        except Refusal as refusal:
            tournament.status, tournament.warnings = Tournament.Status.CALLED_OFF, [refusal.detail]
            tournament.version += 1
            tournament.save(update_fields=["status", "warnings", "version"])
    elif tournament.status == Tournament.Status.RUNNING:
        with desk_of(tournament_id):
            pass


@transaction.atomic
def start_now(*, tournament_id: int, by: int | None = None) -> None:
    tournament = lock(tournament_id)
    if tournament.status != Tournament.Status.REGISTERING:
        raise Refusal("closed", "It is not waiting to start.")
    tournament.starts_at = timezone.now()
    tournament.save(update_fields=["starts_at"])
    _start(tournament, by=by)


def award_table(*, side: Side) -> None:
    """Send one player through, as when the other has not come or has walked away."""
    with desk_of(side.table.tournament_id) as desk:
        table = results.open_table(desk, side.table_id)
        if table.match_id:
            award(match_id=table.match_id, seat=side.seat)
            desk.take_online_results()
        else:
            results.put(desk, table, winners=[side.entrant_id], ending=Ending.FORFEIT)


def _start(tournament: Tournament, *, by: int | None = None) -> None:
    if len(start.starters(tournament)) < 2:
        checked_in = " They have to be checked in." if tournament.check_in_minutes else ""
        raise Refusal("too-few", TOO_FEW + checked_in)
    try:
        start.begin(tournament)
    except Malformed as problem:
        raise invalid(str(problem)) from None
    with desk_of(tournament.pk, by=by) as desk:
        desk.open_tables()
        desk.log("started it")
