"""Database queries about matches. None of them runs an engine."""

from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from binder.models.blocks import blocked_either_way
from fmsf_site.core.errors import Refusal
from games.availability import hidden_games
from games.models import UNFINISHED, Departure, Match, Move, Seat
from games.rules import records
from games.rules.protocol import Json

_FINISHED = [Match.Status.OVER, Match.Status.CLOSED]

LISTED_FOR = timedelta(hours=1)
"""How long the API lists an open table after its players were last seen. Its link still works."""

ATTENDED_FOR = timedelta(seconds=20)
"""How long the lobby and quick pairing offer an open table after its players were last seen."""

WATCHABLE_FOR = timedelta(minutes=5)
"""How long a match is offered to spectators after its last move."""


def unfinished_matches_of(user_id: int | None) -> QuerySet[Match]:
    """Return the unfinished matches in which a user has a seat, or can take one back from a bot."""
    if user_id is None:
        return Match.objects.none()
    # Read the few untotalled seats first. Given a subquery, PostgreSQL may scan every match.
    seats = Seat.objects.filter(user=user_id, is_totalled=False)
    kept = seats.filter(Q(bot="") | Q(departure=Departure.IDLE))
    match_ids = list(kept.order_by().values_list("match", flat=True))
    return _with_players().filter(pk__in=match_ids).exclude(status__in=_FINISHED)


def has_finished_a_match(user_id: int | None, game: str) -> bool:
    if user_id is None:
        return False
    over = Match.objects.filter(seats__user=user_id, game=game, status=Match.Status.OVER)
    return over.filter(Q(guided=False) | Q(ending="points")).exists()  # Not a lesson left halfway.


def open_tables(user_id: int | None) -> QuerySet[Match]:
    """Return the tables with empty seats that this user may be offered."""
    since = timezone.now() - LISTED_FOR
    lately = Q(turn_began_at__gte=since) | Q(attended_at__gte=since)
    return _visible_to(user_id).filter(lately, status=Match.Status.OPEN, rematch_of=None)


def attended_tables(user_id: int | None) -> QuerySet[Match]:
    """Return the open tables at which a player is waiting just now."""
    return open_tables(user_id).filter(attended_at__gte=timezone.now() - ATTENDED_FOR)


def running_matches(user_id: int | None) -> QuerySet[Match]:
    since = timezone.now() - WATCHABLE_FOR
    return _visible_to(user_id).filter(status=Match.Status.PLAYING, turn_began_at__gte=since)


def record_of(match: Match) -> Json:
    if match.status != Match.Status.OVER:
        detail = "The record shows every card, so it is kept until the match is over."
        raise Refusal("not-over", detail, HTTPStatus.FORBIDDEN)
    moves = list(match.moves.values_list("record", flat=True))
    return records.write(match.game, match.setup, moves)


def was_played(*, match_id: str, seq: int, record: Json) -> bool:
    move = Move.objects.filter(match_id=match_id, seq=seq).first()
    return move is not None and move.record == record


def revisions(match_ids: list[str]) -> list[tuple[str, int]]:
    return list(Match.objects.filter(pk__in=match_ids).order_by().values_list("pk", "revision"))


def first_match_id(match_id: str) -> str:
    """Return the id of the match that led to this sudden death, or else this match's own."""
    while tied := Match.objects.filter(pk=match_id).values_list("settles", flat=True).first():
        match_id = tied
    return match_id


def unfinished_rematches(match: Match) -> QuerySet[Match]:
    """Return a queryset of one rematch at most. A match and its sudden deaths share it."""
    first = first_match_id(match.settles_id) if match.settles_id else match.pk
    return Match.objects.filter(rematch_of=first, status__in=UNFINISHED)


def deciding_match(match: Match) -> Match:
    """Return the last of this match's sudden deaths, or else the match itself."""
    while sudden_death := match.find_sudden_death():
        match = sudden_death
    return match


class Outcome(NamedTuple):
    """A final result, by the seats of the first match, whatever sudden deaths followed it."""

    scores: list[int]
    winners: list[int]


def outcome_of(match: Match) -> Outcome | None:
    """Return the final result, or None while the match or its sudden death is being played."""
    if match.status != Match.Status.OVER:
        return None
    sudden_death = match.find_sudden_death()
    if sudden_death is None:
        return Outcome(match.scores, match.winners)
    if later := outcome_of(sudden_death):
        # The tied seats sit down to sudden death in their old order.
        return Outcome(match.scores, [match.winners[seat] for seat in later.winners])
    return None


def _with_players() -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user").defer("kit"))
    return Match.objects.defer("setup").prefetch_related(seats)


def _visible_to(user_id: int | None) -> QuerySet[Match]:
    """Return the offered games' public matches, but none of people with a block either way."""
    public = _with_players().filter(private=False, guided=False).exclude(game__in=hidden_games())
    apart = blocked_either_way(user_id)
    theirs = Seat.objects.filter(user__in=apart, is_totalled=False)
    return public.exclude(pk__in=theirs.values("match")) if apart else public
