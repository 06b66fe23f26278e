"""Questions about matches that need no engine."""

from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from binder.base.refusals import Refusal
from games.models import Match, Move
from games.rules import records
from games.rules.protocol import Json

LISTED_FOR = timedelta(hours=1)
"""After this long the lobby takes a table's players to have gone. Its link still works."""


def matches_of(user_id: int | None) -> QuerySet[Match]:
    """The unfinished matches in which a user has a seat."""
    if user_id is None:
        return Match.objects.none()
    unfinished = [Match.Status.OPEN, Match.Status.PLAYING]
    return _with_players().filter(status__in=unfinished, seats__user_id=user_id, seats__bot="")


def open_tables() -> QuerySet[Match]:
    return _recently_active().filter(status=Match.Status.OPEN)


def running_matches() -> QuerySet[Match]:
    return _recently_active().filter(status=Match.Status.PLAYING)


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


def decider_of(match: Match) -> Match:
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
    return Match.objects.defer("setup").prefetch_related("seats__user")


def _recently_active() -> QuerySet[Match]:
    return _with_players().filter(turn_began_at__gte=timezone.now() - LISTED_FOR)
