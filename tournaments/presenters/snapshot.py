"""A tournament as one request sees it, and the derived state that all requests share.

Each request reads the record and the entrants afresh. It reuses the shared state only if that was
built from equal inputs, so no process has to invalidate a cache.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial, wraps
from threading import Lock
from typing import TypeVar
from weakref import WeakKeyDictionary

from django.db.models import QuerySet

from fmsf_site.core.text import fold_accents
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import EntrantInfo, entrant_infos
from tournaments.presenters.tables import TableInfo, table_infos
from tournaments.services import stored_record
from tournaments.systems.record import Record
from tournaments.systems.tournament import current_stage

CACHED_TOURNAMENTS = 16

_T = TypeVar("_T")


class SharedState:
    """The parsed record of a tournament that has begun, and the key of what is cached from it."""

    def __init__(self, tournament: Tournament, entrants: Mapping[int, EntrantInfo]) -> None:
        self.inputs = tournament.status, tournament.record, entrants
        self.entrants = entrants
        self.is_running = tournament.status == Tournament.Status.RUNNING
        self.record = stored_record.record_of(tournament, entrants.values())
        self.stage = current_stage(self.record)
        self.is_past_cut = self.stage is not self.record


def cached_per_state(compute: Callable[[SharedState], _T]) -> Callable[[SharedState], _T]:
    """Cache a function's result for each state. Requests share it, so it must not be mutated."""
    computed: WeakKeyDictionary[SharedState, _T] = WeakKeyDictionary()
    lock = Lock()  # So that requests that come together work it out once.

    @wraps(compute)
    def cached(state: SharedState) -> _T:
        if state not in computed:
            with lock:
                if state not in computed:
                    computed[state] = compute(state)
        return computed[state]

    return cached


@lru_cache(maxsize=CACHED_TOURNAMENTS)
def _cached_states(tournament_id: int) -> dict[bool, SharedState]:
    """Return the latest states by `is_for_organizer`, since organizers see other names."""
    return {}


class _Entrants(dict[int, EntrantInfo]):
    """Entrants by id. A table that is read later may seat a late entrant, who is then looked up."""

    def __init__(self, load: Callable[[], list[EntrantInfo]]) -> None:
        super().__init__((entrant.pk, entrant) for entrant in load())
        self._load = load

    def __missing__(self, pk: int) -> EntrantInfo:
        return {entrant.pk: entrant for entrant in self._load()}[pk]


class Snapshot:
    """A tournament's data for one request or one revision, each part loaded once.

    Walk-ups' names are shortened unless it is for an organizer. `state`, and whatever reads the
    record, need a tournament that has begun.
    """

    def __init__(self, tournament: Tournament, *, is_for_organizer: bool = False) -> None:
        self.tournament = tournament
        self.is_for_organizer = is_for_organizer

    @cached_property
    def entrants(self) -> Mapping[int, EntrantInfo]:
        return _Entrants(partial(entrant_infos, self.tournament, full_names=self.is_for_organizer))

    @cached_property
    def state(self) -> SharedState:
        """The cached state, if it is current. It shares `entrants`, so they must not be models."""
        tournament, cached = self.tournament, _cached_states(self.tournament.pk)
        state = cached.get(self.is_for_organizer)
        if state is None or state.inputs != (tournament.status, tournament.record, self.entrants):
            state = cached[self.is_for_organizer] = SharedState(tournament, self.entrants)
        return state

    @property
    def record(self) -> Record[int]:
        return self.state.record

    @property
    def stage(self) -> Record[int]:
        """The bracket once the cut is reached, and the record itself until then."""
        return self.state.stage

    @property
    def players(self) -> list[EntrantInfo]:
        """The entrants in the record, sorted by name."""
        return _players_by_name(self.state)

    def tables(self, **filters: object) -> QuerySet[Table]:
        tables = self.tournament.tables.filter(struck=False, **filters).order_by("round", "number")
        return tables.select_related("match").defer("match__setup").prefetch_related("sides")

    def table_infos(self, **filters: object) -> list[TableInfo]:
        return table_infos(self.tables(**filters).prefetch_related(None))

    def entry_of(self, user_id: int | None) -> Entrant | None:
        return self._entries.get(user_id) if user_id else None

    @cached_property
    def _entries(self) -> dict[int | None, Entrant]:
        return {entry.user_id: entry for entry in self.tournament.entrants.exclude(user=None)}


@cached_per_state
def _players_by_name(state: SharedState) -> list[EntrantInfo]:
    players = (state.entrants[one] for one in state.record.entrants)
    return sorted(players, key=lambda player: fold_accents(str(player)))
