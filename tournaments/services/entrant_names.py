"""The names in a record that is being edited."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import full_names_of


class EntrantNames(Mapping[int, str]):
    """Entrants' full names by id. They are loaded on first use, since many edits need none."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    @cached_property
    def _names(self) -> dict[int, str]:
        return full_names_of(self._tournament)

    def __getitem__(self, entrant_id: int) -> str:
        return self._names[entrant_id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
