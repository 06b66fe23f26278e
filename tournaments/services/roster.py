"""An organizer's changes to the list of entrants: add, edit, remove, check in and seed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from binder.models.log import Deed
from fmsf_site.core.errors import Refusal, not_found
from fmsf_site.core.lookalikes import look_alike
from fmsf_site.core.text import fold_text
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services.registration import check_limit, entrants_changed, lock_for_registration
from tournaments.services.transaction import lock_tournament, log_change


class WalkUp(NamedTuple):
    name: str
    email: str = ""
    club: str = ""
    namesakes: int = 0
    """How many existing entrants of this name the organizer has said are other people."""


@transaction.atomic
def add(
    *, tournament_id: int, walk_ups: Sequence[WalkUp], checked_in: bool = False, by: int
) -> list[Entrant]:
    """Add all of these walk-ups or none. A matching name or address never links an account.

    After the start they are only listed, until `entrant_status.enter_late` brings them in.
    """
    tournament = lock_tournament(tournament_id)
    if tournament.status == Tournament.Status.FINISHED:
        raise Refusal("closed", "This tournament is over.")
    check_limit(tournament, newcomers=len(walk_ups))
    names = name_counts(tournament)
    for walk_up in walk_ups:
        if names[fold_text(walk_up.name)] > walk_up.namesakes:
            raise Refusal("double", f"{walk_up.name} is on the list already. Nobody was added.")
    now = timezone.now()
    added = Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament,
            name=walk_up.name,
            email=walk_up.email,
            club=walk_up.club,
            status=Entrant.Status.ABSENT if tournament.has_begun else Entrant.Status.WAITING,
            registered_at=now,
            checked_in_at=now if checked_in else None,
        )
        for walk_up in walk_ups
    )
    log_change(tournament, f"added {_listed(added)}", by=by, kind=Deed.Kind.ADDED)
    entrants_changed(tournament)
    return list(tournament.entrants.filter(pk__in=[entrant.pk for entrant in added]))


@transaction.atomic
def edit(*, tournament_id: int, entrant_id: int, by: int, **details: object) -> None:
    """Change any of an entrant's name, email, club and on_paper."""
    tournament = lock_tournament(tournament_id)
    entrant = get_entrant(tournament, entrant_id)
    changed = {field: new for field, new in details.items() if getattr(entrant, field) != new}
    if "name" in changed:
        _refuse_namesake(tournament, entrant, str(changed["name"]))
    if changed:
        # The address is not logged, since it could never be erased from there.
        facts = [
            "e-mail address" if field == "email" else f"{field.replace('_', ' ')} to {new!r}"
            for field, new in changed.items()
        ]
        log_change(tournament, f"changed {entrant}: {', '.join(facts)}", by=by)
        tournament.entrants.filter(pk=entrant_id).update(**changed)
        entrants_changed(tournament)


@transaction.atomic
def remove(*, tournament_id: int, entrant_id: int, by: int) -> None:
    tournament = lock_tournament(tournament_id)
    entrant = get_entrant(tournament, entrant_id)
    if tournament.has_begun and entrant.status == Entrant.Status.ENTERED:
        raise Refusal("begun", f"It has begun, so drop {entrant} on the control page instead.")
    log_change(tournament, f"removed {entrant}", by=by, kind=Deed.Kind.DELETED)
    entrant.delete()
    entrants_changed(tournament)


@transaction.atomic
def admit(*, tournament_id: int, entrant_id: int, by: int) -> None:
    """Give a place to anybody on the waiting list, even over the cap."""
    tournament = lock_for_registration(tournament_id)
    entrant = get_entrant(tournament, entrant_id)
    tournament.entrants.filter(pk=entrant_id).update(status=Entrant.Status.ENTERED)
    log_change(tournament, f"let {entrant} in from the waiting list", by=by)
    entrants_changed(tournament)


@transaction.atomic
def set_checked_in(*, tournament_id: int, entrant_id: int | None, here: bool, by: int) -> None:
    """Check one entrant in or out, or everybody if the id is None, even before check-in opens."""
    tournament = lock_for_registration(tournament_id)
    entrants = tournament.entrants.filter(checked_in_at__isnull=here).select_related("user")
    if entrant_id is not None:
        entrants = entrants.filter(pk=get_entrant(tournament, entrant_id).pk)
    if names := _listed(entrants):
        entrants.update(checked_in_at=timezone.now() if here else None)
        log_change(tournament, f"checked {'in' if here else 'out'} {names}", by=by)
        entrants_changed(tournament)


@transaction.atomic
def set_seeding(*, tournament_id: int, seeding: Tournament.Seeding, by: int) -> None:
    tournament = lock_for_registration(tournament_id)
    tournament.seeding = seeding
    tournament.save(update_fields=["seeding"])
    log_change(tournament, f"set the seeds to be {seeding.label.lower()}", by=by)
    entrants_changed(tournament)


@transaction.atomic
def set_rank(*, tournament_id: int, entrant_id: int, rank: int, by: int) -> None:
    """Move an entrant to this position in the organizer's seeding, shifting the others."""
    tournament = lock_for_registration(tournament_id)
    entrant = get_entrant(tournament, entrant_id)
    order = [other for other in in_organizers_order(tournament) if other != entrant]
    order.insert(max(min(rank - 1, len(order)), 0), entrant)
    moved = [(place, each) for place, each in enumerate(order, start=1) if each.rank != place]
    for place, each in moved:
        each.rank = place
    Entrant.objects.bulk_update([each for _, each in moved], ["rank"], batch_size=100)
    log_change(tournament, f"made {entrant} seed {entrant.rank}", by=by)
    entrants_changed(tournament)


def in_organizers_order(tournament: Tournament) -> list[Entrant]:
    """Return the entrants who have a place, by rank. The unranked come last, as they registered."""
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED).select_related("user")
    return sorted(entered.defer("kit"), key=lambda entrant: (entrant.rank is None, entrant.rank))


def name_counts(tournament: Tournament) -> Counter[str]:
    """Count the folded names. A claimed entry counts under its username and its listed name."""
    both = tournament.entrants.values_list("name", "user__username")
    return Counter(name for pair in both for name in {fold_text(each) for each in pair if each})


def get_entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = tournament.entrants.filter(pk=entrant_id).first()
    if entrant is None:
        raise not_found("That entrant is no longer on the list.")
    return entrant


def _refuse_namesake(tournament: Tournament, entrant: Entrant, name: str) -> None:
    others = tournament.entrants.exclude(pk=entrant.pk).values_list("name", "user__username")
    for other in filter(None, chain.from_iterable(others)):
        if fold_text(other) == fold_text(name) or look_alike(other, name):
            detail = f"{other} is on the list already. Add something to tell the two apart."
            raise Refusal("double", detail)


def _listed(entrants: Iterable[Entrant]) -> str:
    return ", ".join(map(str, entrants))
