"""The one way for a tournament to go forward."""

from django.db import transaction
from django.utils import timezone

from binder.base.refusals import Refusal
from games.models import Seat
from games.queries import decider_of, outcome_of
from games.services.finishing import award
from games.services.starting import start_match
from tournaments.models import Entrant, Side, Table, Tournament
from tournaments.queries import bracket_of, entrants_of, standings_of, tables_of
from tournaments.services import leaderboards
from tournaments.systems import single
from tournaments.systems.ratings import Skill


@transaction.atomic
def advance(*, tournament_id: int) -> None:
    """Do whatever is due: start, take in results, open matches, finish. Safe to repeat."""
    tournament = Tournament.objects.select_for_update().filter(pk=tournament_id).first()
    if tournament is None:
        return
    if (
        tournament.status == Tournament.Status.REGISTERING
        and tournament.starts_at <= timezone.now()
    ):
        _start(tournament)
    if tournament.status != Tournament.Status.RUNNING:
        return

    for table in tournament.tables.filter(ending="").select_related("match"):
        _take_result(table)
    tables = list(tables_of(tournament))
    rounds = bracket_of(entrants_of(tournament), tables)
    paired = {(table.round, table.number) for table in tables}
    for slots in rounds:
        for slot in slots:
            if slot.is_ready and (slot.round, slot.number) not in paired:
                _open_table(tournament, slot, single.round_name(slot.round, len(rounds)))
    if single.is_over(rounds):
        _finish(tournament, single.places(rounds))


@transaction.atomic
def start_now(*, tournament_id: int) -> None:
    tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
    if tournament.status != Tournament.Status.REGISTERING:
        raise Refusal("closed", "It is not waiting to start.")
    if tournament.entrants.filter(user__is_active=True).count() < 2:
        raise Refusal("too-few", "It takes at least two players.")
    tournament.starts_at = timezone.now()
    tournament.save(update_fields=["starts_at"])
    advance(tournament_id=tournament_id)


@transaction.atomic
def award_table(*, side: Side) -> None:
    """Send one player through, as when the other has not come or has walked away."""
    table = side.table
    Tournament.objects.select_for_update().get(pk=table.tournament_id)
    if Table.objects.filter(pk=table.pk).exclude(ending="").exists():
        raise Refusal("over", "That table already has its result.")
    award(match_id=table.match_id, seat=side.seat)
    advance(tournament_id=table.tournament_id)


def _start(tournament: Tournament) -> None:
    entrants = list(tournament.entrants.filter(user__is_active=True))
    if len(entrants) < 2:
        _set_status(tournament, Tournament.Status.CALLED_OFF)
        return
    tournament.entrants.exclude(user__is_active=True).delete()
    rated = standings_of(tournament.game).filter(user__entries__tournament=tournament)
    ratings: dict[int | None, int] = dict(rated.values_list("user_id", "rating"))
    # The sort is stable, so equals stay in the order in which they registered.
    entrants.sort(key=lambda entrant: -ratings.get(entrant.user_id, Skill().rating))
    for seed, entrant in enumerate(entrants, start=1):
        entrant.seed = seed
    Entrant.objects.bulk_update(entrants, ["seed"])
    _set_status(tournament, Tournament.Status.RUNNING)


def _open_table(tournament: Tournament, slot: single.Slot[Entrant], round_name: str) -> None:
    match = start_match(
        players=[Seat(user_id=entrant.user_id) for entrant in slot.entrants],
        game=tournament.game,
        press_window=tournament.press_window,
        needs_winner=True,
        casual=False,
        occasion=f"{tournament.name}: {round_name}",
        occasion_path=tournament.get_absolute_url(),
    )
    table = tournament.tables.create(round=slot.round, number=slot.number, match=match)
    for seat, entrant in enumerate(slot.entrants):
        table.sides.create(seat=seat, entrant=entrant)


def _take_result(table: Table) -> None:
    outcome = outcome_of(table.match)
    if outcome is None:
        return
    decider = decider_of(table.match)
    # Walking away from a match is an ordinary loss. Never making a move is a no-show.
    forfeited = decider.ending == "organizer" and not _loser_moved(table, outcome.winners)
    for side in table.sides.all():
        side.won = side.seat in outcome.winners
        side.score = None if forfeited else outcome.scores[side.seat]
        side.save(update_fields=["won", "score"])
    table.ending = Table.Ending.FORFEIT if forfeited else Table.Ending.PLAYED
    table.finished_at = decider.ended_at
    table.save(update_fields=["ending", "finished_at"])
    leaderboards.mark_stale(game=table.match.game)


def _loser_moved(table: Table, winners: list[int]) -> bool:
    records = table.match.moves.values_list("record", flat=True)
    return any(record.get("seat") not in (None, *winners) for record in records)


def _finish(tournament: Tournament, places: dict[Entrant, int]) -> None:
    for entrant, place in places.items():
        entrant.place = place
    Entrant.objects.bulk_update(places, ["place"])
    _set_status(tournament, Tournament.Status.FINISHED)


def _set_status(tournament: Tournament, status: Tournament.Status) -> None:
    tournament.status = status
    tournament.save(update_fields=["status"])
