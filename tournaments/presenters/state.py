"""What follows from a record, worked out once for each change and not for each visit.

A visit reads the record and the entrants afresh, and takes up the last state only if they are equal
to what it was made from. So nothing has to be told of a change, in this process or in another.
"""

from collections import deque
from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import Named
from tournaments.services import records
from tournaments.systems.tournament import current_stage

TOURNAMENTS_KEPT = 16

_T = TypeVar("_T")


class State:
    """A tournament that has begun."""

    def __init__(self, tournament: Tournament, entrants: Mapping[int, Named]) -> None:
        self.source = _source(tournament, entrants)
        self.entrants = entrants
        self.is_running = tournament.status == Tournament.Status.RUNNING
        self.record = records.record_of(tournament, entrants.values())
        self.stage = current_stage(self.record)

    @property
    def is_past_cut(self) -> bool:
        return self.stage is not self.record


def state_of(
    tournament: Tournament, entrants: Mapping[int, Named], *, is_for_organizer: bool
) -> State:
    """All visitors share it, so the entrants have to be plain values, and not models."""
    latest = _latest(tournament.pk)[is_for_organizer]
    if not latest or (state := latest[0]).source != _source(tournament, entrants):
        latest.append(state := State(tournament, entrants))
    return state


def once_per_state(work: Callable[[State], _T]) -> Callable[[State], _T]:
    """The answer is shared, so nobody may change it."""
    answers: WeakKeyDictionary[State, _T] = WeakKeyDictionary()

    @wraps(work)
    def answer(state: State) -> _T:
        if state not in answers:
            answers[state] = work(state)
        return answers[state]

    return answer


def _source(tournament: Tournament, entrants: Mapping[int, Named]) -> object:
    return tournament.status, tournament.record, entrants


@lru_cache(maxsize=TOURNAMENTS_KEPT)
def _latest(tournament_id: int) -> tuple[deque[State], deque[State]]:
    """One for the public and one for organizers, whose names differ."""
    return deque(maxlen=1), deque(maxlen=1)
