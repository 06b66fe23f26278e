"""What is read from the database to show one tournament, each thing once."""

from collections.abc import Mapping
from functools import cached_property

from django.db.models import QuerySet

from fmsf_site.core.text import unaccented
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import Named, contestants_of
from tournaments.presenters.state import State, once_per_state, state_of
from tournaments.presenters.tables import Sitting, sittings_of
from tournaments.systems.record import Record


class Scene:
    """All but `entrants` are for a tournament that has begun."""

    def __init__(self, tournament: Tournament, *, is_for_organizer: bool = False) -> None:
        self.tournament = tournament
        self.is_for_organizer = is_for_organizer

    @cached_property
    def entrants(self) -> Mapping[int, Named]:
        everyone = contestants_of(self.tournament, full_names=self.is_for_organizer)
        return {entrant.pk: entrant for entrant in everyone}

    @cached_property
    def state(self) -> State:
        return state_of(self.tournament, self.entrants, is_for_organizer=self.is_for_organizer)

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
    def players(self) -> list[Named]:
        """Those in the record, by name."""
        return _by_name(self.state)

    def tables(self, **filters: object) -> QuerySet[Table]:
        tables = self.tournament.tables.filter(struck=False, **filters).order_by("round", "number")
        return tables.select_related("match").defer("match__setup").prefetch_related("sides")

    def sittings(self, **filters: object) -> list[Sitting]:
        """The tables of a whole round, to say who sits where."""
        return sittings_of(self.tables(**filters).prefetch_related(None))

    def entry_of(self, user_id: int | None) -> Entrant | None:
        if user_id and any(one.user_id == user_id for one in self.entrants.values()):
            return self.tournament.entrants.select_related("user").filter(user=user_id).first()
        return None


@once_per_state
def _by_name(state: State) -> list[Named]:
    players = (state.entrants[one] for one in state.record.entrants)
    return sorted(players, key=lambda player: unaccented(str(player)))
