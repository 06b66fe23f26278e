"""Shuffling, and deciding who leads."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from binder.queries import last_visits
from games.models import Match, Seat
from games.positions import Position
from games.rules import throws
from games.rules.protocol import Json
from games.services.changing import chance, save


@transaction.atomic
def start_match(*, players: Sequence[Seat], **table: Any) -> Match:
    """Start a match between known players, who come as seats whose user or bot is copied."""
    match = Match.objects.create(seat_count=len(players), **table)
    seats = {
        number: match.seats.create(number=number, user_id=player.user_id, bot=player.bot)
        for number, player in enumerate(players)
    }
    deal_in(Position(match, seats))
    return match


def deal_in(position: Position) -> None:
    """Start play at a full table."""
    match = position.match
    match.first_lead = _first_lead(position)
    match.setup = position.engine.shuffle(
        seats=match.seat_count,
        first=match.first_lead["seat"],
        sudden_death=match.settles_id is not None,
        rng=chance,
    )
    position.state = position.engine.start(match.setup)
    match.status = Match.Status.PLAYING
    match.turn_began_at = timezone.now()
    save(position, "setup", "first_lead")


def _first_lead(position: Position) -> Json:
    if not position.match.casual:
        return {"seat": chance.choice(list(position.seats)), "by": "lots"}

    visits = last_visits(seat.user_id for seat in position.seats.values() if seat.user_id)
    claims = {number: visits[seat.user_id] for number, seat in position.seats.items()}
    for kind in ("faire", "show"):
        latest = max(getattr(claim, kind) for claim in claims.values())
        claims = {seat: claim for seat, claim in claims.items() if getattr(claim, kind) == latest}
        if len(claims) == 1:
            return {"seat": next(iter(claims)), "by": kind}
    contest = throws.settle(claims, chance)
    return {"seat": contest.winner, "by": "throws"}
