"""Give and take back prize cards, by comparing the final places with the awards made so far."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count, islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from binder.models.cards import Character
from binder.services.collections import give_prizes, withdraw_prize
from fmsf_site.accounts.services.users import lock_users
from tournaments.models.entrants import Entrant
from tournaments.models.prizes import Award, Prize
from tournaments.models.tables import Side
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant, entrants_of, with_display_names
from tournaments.services import stored_record
from tournaments.services.transaction import lock_tournament, log_change
from tournaments.systems.record import Record, disqualified_entrants
from tournaments.systems.text import join_with_and
from tournaments.systems.tournament import left_early, never_came


class PrizeDue(NamedTuple):
    """A prize card that an entrant has earned."""

    entrant: Entrant
    card: Character
    number: int

    @property
    def winner(self) -> str:
        return str(self.entrant)


class PrizeChanges(NamedTuple):
    """The difference between the cards that have been given and those that are deserved."""

    to_give: list[PrizeDue]
    to_take: list[Award]
    to_overturn: list[Award]
    to_uphold: list[Award]
    waiting: list[PrizeDue]
    """Earned by entrants who have no account yet."""


@transaction.atomic
def settle(*, tournament_id: int) -> None:
    """Give and take back whatever is due. Safe to repeat."""
    tournament = lock_tournament(tournament_id)
    if sync_awards(tournament):
        tournament.version += 1
        tournament.save(update_fields=["version"])
    tournament.prizes.update(settled_version=tournament.version)


@transaction.atomic
def prizes_edited(*, tournament_id: int) -> None:
    """Update the page and the awards after an edit of the prizes, even once it is over."""
    Tournament.objects.filter(pk=tournament_id).update(version=F("version") + 1)
    settle(tournament_id=tournament_id)


def sync_awards(tournament: Tournament) -> bool:
    """Bring a locked tournament's awards in line with its places. Return whether any changed."""
    if not _has_prizes(tournament):
        return False
    changes = _prize_changes(tournament)
    if changes.to_take:
        # A trade may be under way. Look again with the binders locked.
        lock_users(*(award.given_to_id for award in changes.to_take))
        changes = _prize_changes(tournament)
    for award in changes.to_take:
        assert award.copy
        withdraw_prize(award.copy)
        award.delete()
    _give(tournament, changes.to_give)
    for award in [*changes.to_overturn, *changes.to_uphold]:
        award.is_overturned = not award.is_overturned
        award.save(update_fields=["is_overturned"])
    # Today's rules have confirmed these, so a correction moves them like any other.
    _awards_of(tournament).filter(is_protected=True, is_overturned=False).update(is_protected=False)
    _log(tournament, changes)
    return any([changes.to_give, changes.to_take, changes.to_overturn, changes.to_uphold])


def unsettled() -> QuerySet[Tournament]:
    """Return finished tournaments that changed since their prizes were last settled.

    The sweep needs this because who deserves a prize can change while the places do not.
    """
    finished = Prize.objects.filter(tournament__status=Tournament.Status.FINISHED)
    behind = finished.exclude(settled_version=F("tournament__version"))
    return Tournament.objects.filter(pk__in=behind.values("tournament"))


def preview_changes(
    tournament: Tournament, places: Mapping[int, int], record: Record[int] | None = None
) -> list[str]:
    """Describe how the prizes would move with these `places`, by entrants' ids.

    `places` is empty for a tournament that would not be over. `record` is needed where drops or
    disqualifications would change too.
    """
    if not _has_prizes(tournament):
        return []
    now, then = _prize_changes(tournament), _prize_changes(tournament, places, record)
    losing: list[Award | PrizeDue] = [
        *then.to_take,
        *(due for due in now.waiting if due not in then.waiting),
    ]
    gaining = [*then.to_give, *(due for due in then.waiting if due not in now.waiting)]
    return [
        *(f"{names} would lose the prize {card}." for card, names in _by_card(losing)),
        *(f"{names} would get the prize {card}." for card, names in _by_card(gaining)),
        *(
            f"{award.winner} won the prize {award.card} under earlier rules, and would keep it."
            if award.is_protected
            else f"The prize {award.card} has left {award.winner}'s binder, "
            "so it cannot be taken back."
            for award in then.to_overturn
        ),
        *(
            f"{award.winner} has had the prize {award.card} already, and would not get another."
            for award in then.to_uphold
        ),
    ]


def organizer_warnings(tournament: Tournament) -> list[str]:
    """Describe the awards that are no longer deserved and cannot be taken back."""
    return [_overturned_note(award) for award in _awards_of(tournament).filter(is_overturned=True)]


def winners(tournament: Tournament) -> dict[Prize, list[AnyEntrant]]:
    """Map each prize to its winners, under their public names. It has none until the end."""
    prizes = list(tournament.prizes.select_related("card"))
    if not prizes or tournament.status != Tournament.Status.FINISHED:
        return {prize: [] for prize in prizes}
    won = _winners(tournament, prizes)
    shown = with_display_names([entrant for entrants in won.values() for entrant in entrants])
    return {prize: [shown[entrant.pk] for entrant in won[prize]] for prize in won}


def _give(tournament: Tournament, dues: list[PrizeDue]) -> None:
    """Give each card to all its winners together, since a whole field may have won it."""
    for card in dict.fromkeys(due.card for due in dues):
        winners = [(due, pk) for due in dues if due.card == card and (pk := due.entrant.user_id)]
        user_ids = [pk for _, pk in winners]
        copies = give_prizes(user_ids=user_ids, card=card, occasion=tournament.name)
        Award.objects.bulk_create(
            Award(entrant=due.entrant, card=card, number=due.number, copy=copy, given_to_id=pk)
            for (due, pk), copy in zip(winners, copies, strict=True)
        )


def _has_prizes(tournament: Tournament) -> bool:
    return tournament.has_begun and (tournament.prizes.exists() or _awards_of(tournament).exists())


def _awards_of(tournament: Tournament) -> QuerySet[Award]:
    awards = Award.objects.filter(entrant__tournament=tournament).order_by("pk")
    return awards.select_related("entrant__user", "given_to", "card", "copy").defer("entrant__kit")


def _winners(
    tournament: Tournament,
    prizes: Iterable[Prize],
    places: Mapping[int, int] | None = None,
    record: Record[int] | None = None,
) -> dict[Prize, list[Entrant]]:
    if places is None:
        places = {
            pk: place for pk, place in tournament.entrants.values_list("pk", "place") if place
        }
    if not places:
        return {prize: [] for prize in prizes}
    entrants = entrants_of(tournament)
    record = record or stored_record.record_of(tournament, entrants)
    barred = disqualified_entrants(record) | never_came(record)
    gone = left_early(record) | _missed_last_table(tournament)
    placed = [one for one in entrants if one.pk in places and one.pk not in barred]
    placed.sort(key=lambda one: places[one.pk])
    return {
        prize: [e for e in placed if prize.covers(places[e.pk], has_finished=e.pk not in gone)]
        for prize in prizes
    }


def _missed_last_table(tournament: Tournament) -> set[int]:
    """Return who missed their last table. They have not finished, though they were not dropped.

    An earlier absence does not matter.
    """
    sides = Side.objects.filter(table__tournament=tournament, table__struck=False)
    later = sides.filter(entrant=OuterRef("entrant"), table__gt=OuterRef("table"))
    missed = sides.filter(~Exists(later), absent=True, won=False).exclude(table__ending="played")
    return set(missed.values_list("entrant", flat=True))


def _prize_changes(
    tournament: Tournament,
    places: Mapping[int, int] | None = None,
    record: Record[int] | None = None,
) -> PrizeChanges:
    won = _winners(tournament, tournament.prizes.select_related("card"), places, record)
    counts = Counter((entrant, prize.card) for prize in won for entrant in won[prize])
    changes = PrizeChanges([], [], [], [], [])
    # Copies that cannot be taken back count as the deserved ones first, so that none is doubled.
    awards = sorted(_awards_of(tournament), key=lambda award: award.can_be_taken_back)
    numbers_taken = set()
    for award in awards:
        # An entry may turn out to have been claimed by the wrong person.
        is_theirs = award.given_to_id == award.entrant.user_id
        is_deserved = is_theirs and counts[award.entrant, award.card] > 0
        if award.can_be_taken_back and not is_deserved:
            changes.to_take.append(award)
            continue
        numbers_taken.add(PrizeDue(award.entrant, award.card, award.number))
        counts[award.entrant, award.card] -= is_deserved
        if is_deserved == award.is_overturned:
            (changes.to_uphold if is_deserved else changes.to_overturn).append(award)
    for (entrant, card), missing in counts.items():
        dues = (PrizeDue(entrant, card, number) for number in count(1))
        for due in islice((due for due in dues if due not in numbers_taken), missing):
            (changes.to_give if entrant.user_id else changes.waiting).append(due)
    return changes


def _by_card(prizes: Iterable[Award | PrizeDue]) -> list[tuple[Character, str]]:
    names: dict[Character, list[str]] = {}
    for prize in prizes:
        names.setdefault(prize.card, []).append(prize.winner)
    return [(card, join_with_and(list(dict.fromkeys(them)))) for card, them in names.items()]


def _overturned_note(award: Award) -> str:
    if award.is_protected:
        return (
            f"{award.winner} was given the prize {award.card} under earlier rules, and keeps it. "
            "Anybody who is due it now gets a copy of their own."
        )
    return (
        f"{award.winner} is no longer due the prize {award.card}, but it had left their binder. "
        "Whoever has it keeps it, and a new winner gets a copy of their own."
    )


def _log(tournament: Tournament, changes: PrizeChanges) -> None:
    entries = [
        *(f"took the prize {card} back from {names}" for card, names in _by_card(changes.to_take)),
        *(f"gave the prize {card} to {names}" for card, names in _by_card(changes.to_give)),
        *map(_overturned_note, changes.to_overturn),
    ]
    for entry in entries:
        log_change(tournament, entry, by=None)
