"""Entrants as plain values. A whole field of them costs far less to read than its models."""

from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q

from tournaments.models import Entrant, Tournament
from tournaments.models.entrants import NAMELESS


class Contestant(NamedTuple):
    """What anybody may know of an entrant."""

    pk: int
    name: str
    user_id: int | None
    club: str
    status: str
    seed: int | None
    is_checked_in: bool

    def __str__(self) -> str:
        return self.name


Named = Entrant | Contestant
"""Either will do wherever an entrant is only shown."""


def contestants_of(tournament: Tournament) -> list[Contestant]:
    """In seed order, once the tournament has begun."""
    is_checked_in = ExpressionWrapper(Q(checked_in_at__isnull=False), BooleanField())
    rows = tournament.entrants.values_list(
        "pk", "user__username", "name", "user", "club", "status", "seed", is_checked_in
    )
    return [
        Contestant(pk, username or name or NAMELESS, *rest) for pk, username, name, *rest in rows
    ]
