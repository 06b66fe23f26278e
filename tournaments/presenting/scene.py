"""What is read from the database to show one tournament, each thing once."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import QuerySet

from binder.base.words import unaccented
from tournaments import records
from tournaments.models import Entrant, Table, Tournament
from tournaments.queries import entrants_of
from tournaments.systems.record import Record
from tournaments.systems.tournament import current_stage


class Scene:
    """All but `entrants` are for a tournament that has begun."""

    def __init__(self, tournament: Tournament, entrants: Iterable[Entrant] | None = None) -> None:
        self.tournament = tournament
        everyone = entrants_of(tournament) if entrants is None else entrants
        self.entrants = {entrant.pk: entrant for entrant in everyone}

    @cached_property
    def record(self) -> Record[int]:
        return records.record_of(self.tournament, self.entrants.values())

    @cached_property
    def stage(self) -> Record[int]:
        """The bracket once a cut is reached, and the record itself until then."""
        return current_stage(self.record)

    @property
    def is_past_cut(self) -> bool:
        return self.stage is not self.record

    @cached_property
    def players(self) -> list[Entrant]:
        """Those in the record, by name."""
        players = (self.entrants[one] for one in self.record.entrants)
        return sorted(players, key=lambda entrant: unaccented(str(entrant)))

    def tables(self, **filters: object) -> QuerySet[Table]:
        tables = self.tournament.tables.filter(struck=False, **filters).order_by("round", "number")
        return tables.select_related("match").defer("match__setup").prefetch_related("sides")

    def entry_of(self, user_id: int | None) -> Entrant | None:
        return next((e for e in self.entrants.values() if user_id and e.user_id == user_id), None)
