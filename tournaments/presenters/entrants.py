"""Load entrants with the names under which they are shown."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from tournaments.models.entrants import DELETED_PLAYER_NAME, Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.short_names import numbered, shortened


class EntrantInfo(NamedTuple):
    """An entrant's public details. A large field loads far faster as these than as models."""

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
"""For code that only displays an entrant."""
_Row = tuple[Any, ...]


def entrant_infos(tournament: Tournament, *, full_names: bool = False) -> list[EntrantInfo]:
    """Return the entrants with unique names, in seed order once the tournament has begun.

    Walk-ups' names are shortened for the public, unless `full_names` is set.
    """
    rows = [row[1:] for row in _rows(tournament.entrants.all())]
    return _to_infos(rows, full_names or tournament.full_names)


def full_names_of(tournament: Tournament) -> dict[int, str]:
    """Return only the names of `entrant_infos`, in full and by id. This is much faster."""
    field = tuple(tournament.entrants.order_by().values_list("pk", "user__username", "name"))
    typed = _typed_names(field, True)
    return {pk: username or typed.get(pk, DELETED_PLAYER_NAME) for pk, username, _ in field}


def with_display_names(
    entrants: Collection[Entrant], *, full_names: bool = False
) -> dict[int, AnyEntrant]:
    """Map these entrants' ids to entrants named as in `entrant_infos`, across any tournaments.

    A walk-up's name depends on the rest of the field, so that is loaded only if there is a walk-up.
    """
    shown: dict[int, AnyEntrant] = {entrant.pk: entrant for entrant in entrants}
    if not (tournament_ids := {one.tournament_id for one in entrants if one.is_walk_up}):
        return shown
    fields: defaultdict[int, list[_Row]] = defaultdict(list)
    for row in _rows(Entrant.objects.filter(tournament__in=tournament_ids)):
        fields[row[0]].append(row[1:])
    name_settings = Tournament.objects.filter(pk__in=tournament_ids).values_list("pk", "full_names")
    for tournament_id, shows_full_names in name_settings:
        named = _to_infos(fields[tournament_id], full_names or shows_full_names)
        shown |= {one.pk: one for one in named if one.pk in shown}
    return shown


def _rows(entrants: QuerySet[Entrant]) -> Iterable[_Row]:
    is_checked_in = ExpressionWrapper(Q(checked_in_at__isnull=False), BooleanField())
    columns = ["tournament", "pk", "user__username", "name", "user", "club", "status", "seed"]
    return entrants.values_list(*columns, is_checked_in)


def _to_infos(rows: Sequence[_Row], full_names: bool) -> list[EntrantInfo]:
    typed = _typed_names(tuple(row[:3] for row in rows), full_names)
    return [
        EntrantInfo._make([pk, username or typed.get(pk, DELETED_PLAYER_NAME), *rest, pk in typed])
        for pk, username, _, *rest in rows
    ]


@lru_cache(maxsize=32)
def _typed_names(field: tuple[_Row, ...], full_names: bool) -> dict[int, str]:
    """Return the walk-ups' display names. One that matches a username gets a number.

    Cached, since every visit needs them.
    """
    typed = {pk: name for pk, username, name in field if name and not username}
    if not typed:
        return {}
    usernames = [username for _, username, _ in field if username]
    return numbered(typed if full_names else shortened(typed), taken=usernames)


def entrants_of(tournament: Tournament) -> list[Entrant]:
    """Return the entrants as models, in seed order once the tournament has begun."""
    return list(tournament.entrants.select_related("user").defer("kit"))
