"""Start a tournament: choose who plays, seed them, freeze their decks and build the record."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import SystemRandom
from typing import NamedTuple, cast

from django.utils import timezone

from fmsf_site.core.errors import Refusal
from games.matches import decks, downtime, reachability
from games.rules.protocol import Json
from tournaments.models.entrants import Entrant
from tournaments.models.leaderboards import Standing
from tournaments.models.tournaments import Tournament
from tournaments.services import stored_record
from tournaments.services.entrant_numbers import set_numbers
from tournaments.services.precompute import precompute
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
    needed = entrants.only("tournament", "user", "status", "rank", "club", "deck")
    queue = list(needed.order_by("registered_at", "pk"))
    players = [entrant for entrant in queue if entrant.status == Entrant.Status.ENTERED]
    waiting = [entrant for entrant in queue if entrant.status == Entrant.Status.WAITING]
    room = None if tournament.cap is None else max(tournament.cap - len(players), 0)
    return players + waiting[:room]


def begin(tournament: Tournament, starters: list[Entrant]) -> None:
    """Seed a locked tournament and store its first record, or raise Impossible with no change."""
    players = _seeded(tournament, starters)
    record = first_record(tournament, players)
    choices = [(entrant.pk, entrant.user_id, entrant.deck) for entrant in players]
    freeze = partial(_frozen_decks, tournament.game, choices)
    frozen = precompute(("decks", tournament.game, choices), freeze)

    tournament.entrants.filter(user__is_active=False).delete()
    tournament.entrants.filter(user=None, name="").delete()
    tournament.entrants.filter(status=Entrant.Status.ENTERED).update(status=Entrant.Status.ABSENT)
    set_numbers("seed", {entrant.pk: seed for seed, entrant in enumerate(players, start=1)})
    for deck, pks in frozen:
        Entrant.objects.filter(pk__in=pks).update(status=Entrant.Status.ENTERED, **deck._asdict())
    # Settled now, so that a change to `rated` cannot change the game between two rounds.
    tournament.characters = tournament.character_pool
    tournament.status = Tournament.Status.RUNNING
    stored_record.save(tournament, record, "characters", "status")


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


class FrozenDeck(NamedTuple):
    """The values of an entrant's fields of these names."""

    deck: str
    kit: Json
    deck_trouble: str = ""


def freeze_deck(game: str, user_id: int | None, deck: str) -> FrozenDeck:
    """Copy a player's deck as it is now, or a starter deck if theirs cannot be played."""
    try:
        return FrozenDeck(deck, decks.bring(game, user_id, deck))
    except Refusal as refusal:
        return FrozenDeck("", decks.bring(game, user_id), refusal.detail)


def _frozen_decks(
    game: str, choices: list[tuple[int, int | None, str]]
) -> list[tuple[FrozenDeck, list[int]]]:
    """Return each distinct deck with its entrants' ids, so that one query stores it for all."""
    alike: dict[str, tuple[FrozenDeck, list[int]]] = {}
    for pk, user_id, deck in choices:
        frozen = freeze_deck(game, user_id, deck)
        alike.setdefault(json.dumps(frozen), (frozen, []))[1].append(pk)
    return list(alike.values())


def _seeded(tournament: Tournament, entrants: list[Entrant]) -> list[Entrant]:
    """Sort the entrants into seed order. Equals stay in the order in which they registered."""
    if tournament.seeding == Tournament.Seeding.LOTS:
        # Drawn once, so that round one is the same each time that the start is run again.
        count = len(entrants)
        lots = precompute(("lots", count), lambda: SystemRandom().sample(range(count), count))
        return [entrants[index] for index in lots]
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
