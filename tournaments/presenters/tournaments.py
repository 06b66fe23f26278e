"""Lists of tournaments, their champions, and a user's current entries."""

from collections.abc import Iterable

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant, with_display_names

CURRENT_STATUSES = [Tournament.Status.REGISTERING, Tournament.Status.RUNNING]


def current_tournaments() -> QuerySet[Tournament]:
    current = Tournament.objects.filter(status__in=CURRENT_STATUSES)
    return with_turnout(current).order_by("starts_at")


def with_turnout(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Annotate each tournament with the number who have `entered`."""
    # A subquery, so that a page of tournaments does not count the entrants of them all.
    theirs = Entrant.objects.filter(tournament=OuterRef("pk"), status=Entrant.Status.ENTERED)
    entered = theirs.order_by().values("tournament").annotate(all=Count("pk")).values("all")
    return tournaments.defer("record").annotate(entered=Coalesce(Subquery(entered), 0))


def current_entries(user_id: int | None) -> list[Entrant]:
    """Return a user's entries in tournaments that are open or running."""
    entries = _current_entries(user_id).select_related("tournament")
    return list(entries.defer("kit", "tournament__record").order_by("tournament__starts_at", "pk"))


def current_slugs(user_id: int | None) -> list[str]:
    """Return those tournaments' slugs. Every page asks, and they cost far less than entries."""
    return list(_current_entries(user_id).order_by().values_list("tournament__slug", flat=True))


def _current_entries(user_id: int | None) -> QuerySet[Entrant]:
    if user_id is None:
        return Entrant.objects.none()
    present = [Entrant.Status.ENTERED, Entrant.Status.WAITING]
    return Entrant.objects.filter(
        user=user_id, status__in=present, tournament__status__in=CURRENT_STATUSES
    )


def _champions() -> QuerySet[Entrant]:
    return Entrant.objects.filter(place=1).select_related("user").defer("kit")


def champions_of(tournament: Tournament, *, full_names: bool = False) -> list[AnyEntrant]:
    is_over = tournament.status == Tournament.Status.FINISHED
    first = list(_champions().filter(tournament=tournament)) if is_over else []
    return list(with_display_names(first, full_names=full_names).values())


def with_champions(tournaments: Iterable[Tournament]) -> list[tuple[Tournament, list[AnyEntrant]]]:
    """Pair each tournament with its champions, under their public names."""
    won: dict[int, tuple[Tournament, list[AnyEntrant]]] = {one.pk: (one, []) for one in tournaments}
    shown = with_display_names(first := list(_champions().filter(tournament__in=won)))
    for entrant in first:
        won[entrant.tournament_id][1].append(shown[entrant.pk])
    return list(won.values())
