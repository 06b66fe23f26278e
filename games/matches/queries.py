"""Questions about matches that need no engine."""

from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from binder.models.blocks import blocked_either_way
from fmsf_site.core.errors import Refusal
from games.models import Departure, Match, Move, Seat
from games.rules import records
from games.rules.protocol import Json

UNFINISHED = [Match.Status.OPEN, Match.Status.PLAYING]
_FINISHED = [Match.Status.OVER, Match.Status.CLOSED]

LISTED_FOR = timedelta(hours=1)
"""After this long the API takes a table's players to have gone. Its link still works."""

ATTENDED_FOR = timedelta(seconds=20)
"""Nobody is sent to a table whose players have been away for longer."""

WATCHABLE_FOR = timedelta(minutes=5)
"""A match without a move for longer is not worth offering to spectators."""


def unfinished_matches_of(user_id: int | None) -> QuerySet[Match]:
    """The unfinished matches in which a user has a seat, or can take it back from a bot."""
    if user_id is None:
        return Match.objects.none()
    # The few new seats are read first. Given a subquery, PostgreSQL may walk through every match.
    seats = Seat.objects.filter(user=user_id, is_totalled=False)
    kept = seats.filter(Q(bot="") | Q(departure=Departure.IDLE))
    match_ids = list(kept.order_by().values_list("match", flat=True))
    return _with_players().filter(pk__in=match_ids).exclude(status__in=_FINISHED)


def has_finished_a_match(user_id: int | None, game: str) -> bool:
    if user_id is None:
        return False
    over = Match.objects.filter(seats__user=user_id, game=game, status=Match.Status.OVER)
    return over.filter(Q(guided=False) | Q(ending="points")).exists()  # Not a lesson left halfway.


def open_tables(user_id: int | None = None) -> QuerySet[Match]:
    """Those whose empty seats are on offer to this user."""
    since = timezone.now() - LISTED_FOR
    lately = Q(turn_began_at__gte=since) | Q(attended_at__gte=since)
    return _visible_to(user_id).filter(lately, status=Match.Status.OPEN, rematch_of=None)


def attended_tables(user_id: int | None) -> QuerySet[Match]:
    return open_tables(user_id).filter(attended_at__gte=timezone.now() - ATTENDED_FOR)


def running_matches(user_id: int | None = None) -> QuerySet[Match]:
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


def versions(match_ids: list[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "version"))


def first_match_id(match_id: str) -> str:
    """The match itself, or the one that its run of sudden deaths began with."""
    while tied := Match.objects.filter(pk=match_id).values_list("settles", flat=True).first():
        match_id = tied
    return match_id


def unfinished_rematches(match: Match) -> QuerySet[Match]:
    """At most one. A match and its sudden deaths share it."""
    first = first_match_id(match.settles_id) if match.settles_id else match.pk
    return Match.objects.filter(rematch_of=first, status__in=UNFINISHED)


def deciding_match(match: Match) -> Match:
    """The match itself, or the last of its sudden deaths."""
    while sequel := Match.objects.filter(settles=match).first():
        match = sequel
    return match


class Outcome(NamedTuple):
    """By the seats of the first match, whatever sudden deaths followed it."""

    scores: list[int]
    winners: list[int]


def outcome_of(match: Match) -> Outcome | None:
    if match.status != Match.Status.OVER:
        return None
    sequel = Match.objects.filter(settles=match).first()
    if sequel is None:
        return Outcome(match.scores, match.winners)
    if later := outcome_of(sequel):
        # The tied seats sit down to sudden death in their old order.
        return Outcome(match.scores, [match.winners[seat] for seat in later.winners])
    return None


def _with_players() -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user").defer("kit"))
    return Match.objects.defer("setup").prefetch_related(seats)


def _visible_to(user_id: int | None) -> QuerySet[Match]:
    public = _with_players().filter(private=False, guided=False)
    apart = blocked_either_way(user_id)
    theirs = Seat.objects.filter(user__in=apart, is_totalled=False)
    return public.exclude(pk__in=theirs.values("match")) if apart else public
