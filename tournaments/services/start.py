"""Start a tournament: choose who plays, seed them, freeze their decks and build the record."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from random import SystemRandom
from typing import cast

from django.utils import timezone

from fmsf_site.core.errors import Refusal
from games.matches import decks, downtime, reachability
from games.rules.protocol import Json
from tournaments.models.entrants import Entrant
from tournaments.models.leaderboards import Standing
from tournaments.models.tournaments import Tournament
from tournaments.services import stored_record
from tournaments.services.registration import able_to_play
from tournaments.systems import reading
from tournaments.systems.planning import check_start, suggested_rounds
from tournaments.systems.rating_formula import Skill
from tournaments.systems.record import Record, System

LAST_CALL = timedelta(minutes=5)
"""The final part of check-in. Any time in it that the site hears from nobody delays the start."""


def is_due(tournament: Tournament) -> bool:
    """Return whether an unattended tournament should start now.

    While somebody has yet to check in, the start waits for as long as the server was down during
    check-in, or as the site heard from nobody at the end of it, when the network may have failed.
    """
    if not tournament.unattended or timezone.now() < tournament.starts_at:
        return False
    missing = tournament.entrants.filter(status=Entrant.Status.ENTERED, checked_in_at=None)
    if not (tournament.check_in_minutes and missing.exists()):
        return True
    last_call_at = max(tournament.check_in_opens_at, tournament.starts_at - LAST_CALL)
    lost: timedelta = max(
        downtime.downtime_since(tournament.check_in_opens_at),
        reachability.silence_since(last_call_at),
    )
    return timezone.now() >= tournament.starts_at + lost


def starters(tournament: Tournament) -> list[Entrant]:
    """Return who would play if it began now. The waiting list takes absentees' places."""
    entrants = able_to_play(tournament)
    if tournament.check_in_minutes:
        entrants = entrants.exclude(checked_in_at=None)
    queue = list(entrants.order_by("registered_at", "pk"))
    players = [entrant for entrant in queue if entrant.status == Entrant.Status.ENTERED]
    waiting = [entrant for entrant in queue if entrant.status == Entrant.Status.WAITING]
    room = None if tournament.cap is None else max(tournament.cap - len(players), 0)
    return players + waiting[:room]


def begin(tournament: Tournament) -> None:
    """Seed a locked tournament and store its first record, or raise Impossible with no change."""
    players = _seeded(tournament, starters(tournament))
    tournament.record = stored_record.serialize(first_record(tournament, players))

    tournament.entrants.filter(user__is_active=False).delete()
    tournament.entrants.filter(user=None, name="").delete()
    tournament.entrants.filter(status=Entrant.Status.ENTERED).update(status=Entrant.Status.ABSENT)
    for seed, entrant in enumerate(players, start=1):
        entrant.seed, entrant.status = seed, Entrant.Status.ENTERED
        freeze_deck(entrant, tournament.game)
    fields = ["seed", "status", "deck", "kit", "deck_trouble"]
    Entrant.objects.bulk_update(players, fields, batch_size=100)
    # Settled now, so that a change to `rated` cannot change the game between two rounds.
    tournament.characters = tournament.character_pool
    tournament.status = Tournament.Status.RUNNING
    tournament.save(update_fields=["record", "characters", "status"])


def first_record(tournament: Tournament, seeded: Sequence[Entrant]) -> Record[int]:
    """Build the starting record, reducing settings to fit a small turnout, or raise Malformed."""
    count, system = len(seeded), System(tournament.system)
    bracket = {"best_of": tournament.best_of, "third_place": tournament.third_place}
    fields: Json = {
        "system": system.value,
        "entrants": [entrant.pk for entrant in seeded],
        "rounds": [],
        "points": tournament.points,
        "tiebreaks": tournament.tiebreaks or None,
        "table_size": tournament.table_size if count > 2 else 2,
        **(bracket if system.is_bracket else {}),
    }
    if system is System.SWISS:
        suggested = suggested_rounds(system, count, table_size=fields["table_size"])
        fields["planned_rounds"] = tournament.planned_rounds or suggested
        if fields["table_size"] == 2:
            fields["planned_rounds"] = min(fields["planned_rounds"], max_swiss_rounds(count))
    if system is System.POOL:
        fields["pool_size"] = tournament.pool_size
        fields["clubs"] = {str(entrant.pk): entrant.club for entrant in seeded}
    if tournament.cut:
        size = tournament.cut_size and min(tournament.cut_size, count)
        fields["cut"] = {"system": tournament.cut, "size": size, **bracket}
    return check_start(replace(cast(Record[int], reading.read(fields)), closed=False))


def grown_to_fit(tournament: Tournament, record: Record[int]) -> Record[int]:
    """After a late entry, restore the cut size and rounds that a small turnout had reduced."""
    count = len(record.entrants)
    if record.cut and tournament.cut_size:
        record = replace(record, cut=replace(record.cut, size=min(tournament.cut_size, count)))
    if record.planned_rounds and tournament.planned_rounds:
        possible = min(tournament.planned_rounds, max_swiss_rounds(count))
        record = replace(record, planned_rounds=max(record.planned_rounds, possible))
    return record


def freeze_deck(entrant: Entrant, game: str) -> None:
    """Copy the entrant's deck as it is now, or a starter deck if theirs cannot be played."""
    try:
        entrant.kit = decks.bring(game, entrant.user_id, entrant.deck)
    except Refusal as refusal:
        entrant.deck, entrant.deck_trouble = "", refusal.detail
        entrant.kit = decks.bring(game, entrant.user_id)


def _seeded(tournament: Tournament, entrants: list[Entrant]) -> list[Entrant]:
    """Sort the entrants into seed order. Equals stay in the order in which they registered."""
    if tournament.seeding == Tournament.Seeding.LOTS:
        return SystemRandom().sample(entrants, len(entrants))
    if tournament.seeding == Tournament.Seeding.ORGANIZER:
        return sorted(entrants, key=lambda entrant: (entrant.rank is None, entrant.rank))
    rated = Standing.objects.filter(
        leaderboard__game=tournament.game, user__entries__tournament=tournament
    )
    ratings: dict[int | None, int] = dict(rated.values_list("user_id", "rating"))
    return sorted(entrants, key=lambda entrant: -ratings.get(entrant.user_id, Skill().rating))


def max_swiss_rounds(players: int) -> int:
    """Return how many rounds of two-player tables can be paired with no rematch."""
    return players - 1 + players % 2
