"""Entrants as plain values. A whole field of them costs far less to read than its models."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from tournaments.models.entrants import DELETED_PLAYER_NAME, Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.short_names import numbered, shortened


class EntrantInfo(NamedTuple):
    """What anybody may know of an entrant."""

    pk: int
    name: str
    user_id: int | None
    club: str
    status: str
    seed: int | None
    is_checked_in: bool
    is_walk_up: bool

    def __str__(self) -> str:
        return self.name


AnyEntrant = Entrant | EntrantInfo
"""Either will do wherever an entrant is only shown."""
_Row = tuple[Any, ...]


def entrant_infos(tournament: Tournament, *, full_names: bool = False) -> list[EntrantInfo]:
    """In seed order, once the tournament has begun. No two have the same name.

    Typed names are as the public sees them, unless `full_names` asks for the organizers' view.
    """
    rows = [row[1:] for row in _rows(tournament.entrants.all())]
    return _named(rows, full_names or tournament.full_names)


def with_display_names(
    entrants: Collection[Entrant], *, full_names: bool = False
) -> dict[int, AnyEntrant]:
    """These entrants by their ids, as `entrant_infos` names them. Each may be of any tournament.

    A typed name depends on the rest of its field, which is read only where there is one.
    """
    shown: dict[int, AnyEntrant] = {entrant.pk: entrant for entrant in entrants}
    if not (cups := {one.tournament_id for one in entrants if one.is_walk_up}):
        return shown
    fields: defaultdict[int, list[_Row]] = defaultdict(list)
    for row in _rows(Entrant.objects.filter(tournament__in=cups)):
        fields[row[0]].append(row[1:])
    chosen = Tournament.objects.filter(pk__in=cups).values_list("pk", "full_names")
    for cup, is_chosen in chosen:
        named = _named(fields[cup], full_names or is_chosen)
        shown |= {one.pk: one for one in named if one.pk in shown}
    return shown


def _rows(entrants: QuerySet[Entrant]) -> Iterable[_Row]:
    is_checked_in = ExpressionWrapper(Q(checked_in_at__isnull=False), BooleanField())
    return entrants.values_list(
        "tournament",
        "pk",
        "user__username",
        "name",
        "user",
        "club",
        "status",
        "seed",
        is_checked_in,
    )


def _named(rows: Sequence[_Row], full_names: bool) -> list[EntrantInfo]:
    typed = _typed_names(tuple(row[:3] for row in rows), full_names)
    return [
        EntrantInfo._make([pk, username or typed.get(pk, DELETED_PLAYER_NAME), *rest, pk in typed])
        for pk, username, _, *rest in rows
    ]


@lru_cache(maxsize=32)
def _typed_names(field: tuple[_Row, ...], full_names: bool) -> dict[int, str]:
    """Cached, since every visit asks again. An account keeps its name, so a walk-up gives way."""
    typed = {pk: name for pk, username, name in field if name and not username}
    if not typed:
        return {}
    usernames = [username for _, username, _ in field if username]
    return numbered(typed if full_names else shortened(typed), taken=usernames)


def entrants_of(tournament: Tournament) -> list[Entrant]:
    """In seed order, once the tournament has begun."""
    return list(tournament.entrants.select_related("user").defer("kit"))
