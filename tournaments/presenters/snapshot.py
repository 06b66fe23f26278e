"""What follows from a record, worked out once for each change and not for each visit.

A visit reads the record and the entrants afresh, and takes up the last state only if they are equal
to what it was made from. So nothing has to be told of a change, in this process or in another.
"""

from collections import deque
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from django.db.models import QuerySet

from fmsf_site.core.text import unaccented
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import AnyEntrant, entrant_infos
from tournaments.presenters.tables import TableInfo, table_infos
from tournaments.services import records
from tournaments.systems.record import Record
from tournaments.systems.tournament import current_stage

CACHED_TOURNAMENTS = 16

_T = TypeVar("_T")


class SharedState:
    """A tournament that has begun."""

    def __init__(self, tournament: Tournament, entrants: Mapping[int, AnyEntrant]) -> None:
        self.source = _source(tournament, entrants)
        self.entrants = entrants
        self.is_running = tournament.status == Tournament.Status.RUNNING
        self.record = records.record_of(tournament, entrants.values())
        self.stage = current_stage(self.record)

    @property
    def is_past_cut(self) -> bool:
        return self.stage is not self.record


def shared_state(
    tournament: Tournament, entrants: Mapping[int, AnyEntrant], *, is_for_organizer: bool
) -> SharedState:
    """All visitors share it, so the entrants have to be plain values, and not models."""
    latest = _latest(tournament.pk)[is_for_organizer]
    if not latest or (state := latest[0]).source != _source(tournament, entrants):
        latest.append(state := SharedState(tournament, entrants))
    return state


def cached_per_state(work: Callable[[SharedState], _T]) -> Callable[[SharedState], _T]:
    """The answer is shared, so nobody may change it."""
    answers: WeakKeyDictionary[SharedState, _T] = WeakKeyDictionary()

    @wraps(work)
    def answer(state: SharedState) -> _T:
        if state not in answers:
            answers[state] = work(state)
        return answers[state]

    return answer


def _source(tournament: Tournament, entrants: Mapping[int, AnyEntrant]) -> object:
    return tournament.status, tournament.record, entrants


@lru_cache(maxsize=CACHED_TOURNAMENTS)
def _latest(tournament_id: int) -> tuple[deque[SharedState], deque[SharedState]]:
    """One for the public and one for organizers, whose names differ."""
    return deque(maxlen=1), deque(maxlen=1)


class Snapshot:
    """All but `entrants` are for a tournament that has begun."""

    def __init__(self, tournament: Tournament, *, is_for_organizer: bool = False) -> None:
        self.tournament = tournament
        self.is_for_organizer = is_for_organizer

    @cached_property
    def entrants(self) -> Mapping[int, AnyEntrant]:
        everyone = entrant_infos(self.tournament, full_names=self.is_for_organizer)
        return {entrant.pk: entrant for entrant in everyone}

    @cached_property
    def state(self) -> SharedState:
        return shared_state(self.tournament, self.entrants, is_for_organizer=self.is_for_organizer)

    @property
    def record(self) -> Record[int]:
        return self.state.record

    @property
    def stage(self) -> Record[int]:
        """The bracket once a cut is reached, and the record itself until then."""
        return self.state.stage

    @property
    def is_past_cut(self) -> bool:
        return self.state.is_past_cut

    @property
    def players(self) -> list[AnyEntrant]:
        """Those in the record, by name."""
        return _by_name(self.state)

    def tables(self, **filters: object) -> QuerySet[Table]:
        tables = self.tournament.tables.filter(struck=False, **filters).order_by("round", "number")
        return tables.select_related("match").defer("match__setup").prefetch_related("sides")

    def sittings(self, **filters: object) -> list[TableInfo]:
        """The tables of a whole round, to say who sits where."""
        return table_infos(self.tables(**filters).prefetch_related(None))

    def entry_of(self, user_id: int | None) -> Entrant | None:
        if user_id and any(one.user_id == user_id for one in self.entrants.values()):
            return self.tournament.entrants.select_related("user").filter(user=user_id).first()
        return None


@cached_per_state
def _by_name(state: SharedState) -> list[AnyEntrant]:
    players = (state.entrants[one] for one in state.record.entrants)
    return sorted(players, key=lambda player: unaccented(str(player)))
