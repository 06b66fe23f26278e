"""Search for a way to pair further rounds with no rematch and no unfair bye.

People are numbered from 0, and a set of them is a bit mask. The problem is NP-hard, so the search
limits its steps: a yes is always right, but in a large field a no may mean "not found".
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from tournaments.systems.min_cost_matching import Pair

_SHORT_TRIES = 4
_LONG_TRY_STEPS = 30_000
_STEP_BUDGET = 150_000
"""After this many steps in all, a search makes only one short try at each query."""


@dataclass(frozen=True)
class Field:
    """Who may still meet whom, and how many byes each person has had."""

    unmet: tuple[int, ...]
    """For each person, a bit mask of those whom they have not met."""
    byes: tuple[int, ...]

    @classmethod
    def of(cls, people: int, unmet: Iterable[Pair]) -> "Field":
        sets = [0] * people
        for one, other in unmet:
            sets[one] |= 1 << other
            sets[other] |= 1 << one
        return cls(tuple(sets), (0,) * people)

    @property
    def is_odd(self) -> bool:
        return len(self.unmet) % 2 == 1

    def due_a_bye(self) -> list[int]:
        fewest = min(self.byes)
        return [person for person, byes in enumerate(self.byes) if byes == fewest]

    def after(self, pairs: Iterable[Pair], bye: int | None = None) -> "Field":
        unmet, byes = list(self.unmet), list(self.byes)
        for one, other in pairs:
            unmet[one] &= ~(1 << other)
            unmet[other] &= ~(1 << one)
        if bye is not None:
            byes[bye] += 1
        return Field(tuple(unmet), tuple(byes))

    def max_rounds(self) -> int:
        """Return an upper bound on the further rounds that can be paired."""
        choices = [unmet.bit_count() for unmet in self.unmet]
        return sum(choices) // (len(choices) - 1) if self.is_odd else min(choices)

    def surely_allows(self, rounds: int) -> bool:
        """Say whether these rounds need no rematch, however they are paired.

        By Dirac's theorem, it is enough that everyone can still meet half the field.
        """
        fewest = min(unmet.bit_count() for unmet in self.unmet)
        return fewest - (rounds - 1) - self.is_odd >= len(self.unmet) // 2


class _OutOfSteps(Exception):
    pass


class RematchSearch:
    """A randomised search. It is seeded, so the same queries always get the same answers."""

    def __init__(self) -> None:
        self._rng = Random(0)
        self._steps = self._limit = 0

    @property
    def is_over_budget(self) -> bool:
        return self._steps > _STEP_BUDGET

    def allows(self, field: Field, rounds: int) -> bool:
        return self.find_pairing(field, [], rounds) is not None

    def find_pairing(self, field: Field, people: Iterable[int], later: int) -> list[Pair] | None:
        """Find any pairing of these people that leaves `later` whole rounds possible."""
        among = sum(1 << person for person in people)

        def attempt() -> list[Pair] | None:
            pairings = self._pairings(field, among)
            return next((p for p in pairings if self._allows(field.after(p), later, [])), None)

        return self._with_restarts(attempt, short=500 + 2 * len(field.unmet) * later)

    def _with_restarts(
        self, attempt: Callable[[], list[Pair] | None], short: int
    ) -> list[Pair] | None:
        """Try with restarts, which find a pairing soonest. Only a long try can rule one out."""
        for steps in (
            [short] if self.is_over_budget else [*[short] * _SHORT_TRIES, short + _LONG_TRY_STEPS]
        ):
            self._limit = self._steps + steps
            with suppress(_OutOfSteps):
                return attempt()
        return None

    def _allows(self, field: Field, rounds: int, due: list[int]) -> bool:
        """Search for `rounds` more rounds. Their order is irrelevant, so only one is tried."""
        if rounds == 0 or field.surely_allows(rounds):
            return True
        if rounds > field.max_rounds():
            return False
        if field.is_odd:
            return self._allows_with_byes(field, rounds, due or field.due_a_bye())
        everyone = (1 << len(field.unmet)) - 1
        one = _with_fewest_opponents(field, everyone)
        others = self._shuffled(field.unmet[one])
        for other in others[: len(others) - rounds + 1]:
            field = field.after([(one, other)])
            for pairs in self._pairings(field, everyone ^ (1 << one) ^ (1 << other)):
                if self._allows(field.after(pairs), rounds - 1, []):
                    return True
        return False

    def _allows_with_byes(self, field: Field, rounds: int, due: list[int]) -> bool:
        second_byes = max(rounds - len(due), 0)
        choices = [unmet.bit_count() for unmet in field.unmet]
        if any(n + second_byes + (one in due) < rounds for one, n in enumerate(choices)):
            return False
        due = sorted(due, key=choices.__getitem__)
        everyone = (1 << len(choices)) - 1
        return any(
            self._allows(field.after(pairs, bye), rounds - 1, due[index + 1 :])
            for index, bye in enumerate(due[: max(len(due) - rounds, 0) + 1])
            for pairs in self._pairings(field, everyone ^ (1 << bye))
        )

    def _pairings(self, field: Field, among: int) -> Iterator[list[Pair]]:
        if not among:
            yield []
            return
        self._steps += 1
        if self._steps > self._limit:
            raise _OutOfSteps
        one = _with_fewest_opponents(field, among)
        for other in self._shuffled(field.unmet[one] & among):
            for rest in self._pairings(field, among ^ (1 << one) ^ (1 << other)):
                yield [(min(one, other), max(one, other)), *rest]

    def _shuffled(self, people: int) -> list[int]:
        members = _members(people)
        self._rng.shuffle(members)
        return members


def _with_fewest_opponents(field: Field, among: int) -> int:
    return min(_members(among), key=lambda person: (field.unmet[person] & among).bit_count())


def _members(people: int) -> list[int]:
    return [person for person in range(people.bit_length()) if people >> person & 1]
