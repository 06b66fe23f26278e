"""Search an exchange against the answers that the opponent is likely to hold."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from games.bots.fencing.evaluation import Evaluator
from games.bots.fencing.opponent_model import ExpectedCopies, chance_of_any, expected_after_one
from games.bots.fencing.simulation import after_laying
from games.rules.fencing.exchange import preview
from games.rules.fencing.legal_moves import PlayChecker
from games.rules.fencing.moves import Play
from games.rules.fencing.state import State, opponent

_MAX_RULINGS = 110
"""Bounds the time that a move takes."""
_MIN_CHANCES = (0.5, 0.2, 0.1, 0.05)
"""One for each pass of the search, which follows only the lines that are at least this likely."""
_BY_VALUE = attrgetter("value")


class Step(NamedTuple):
    value: float
    """The value to the bot if both passed now."""
    state: State
    pass_ends: bool = False

    def passed(self) -> "Step":
        return self._replace(pass_ends=True)


class Lookahead:
    def __init__(self, evaluator: Evaluator, held: ExpectedCopies) -> None:
        self.evaluator, self.me, self.rival = evaluator, evaluator.me, opponent(evaluator.me)
        self._held = held
        self._rulings_left = _MAX_RULINGS
        self._min_chance = 1.0
        self._answers_cache: dict[tuple[int, int], list[Step]] = {}

    def values(self, steps: list[Step]) -> list[float]:
        """Value each step, with the opponent to move, by deeper and deeper passes.

        A pass that runs out of rulings is dropped, since it would be unfair to the last steps.
        """
        values: list[float] = []
        for min_chance in _MIN_CHANCES:
            self._min_chance = min_chance
            deeper = [self._opponent_move(step, self._held, 1) for step in steps]
            if self._rulings_left <= 0:
                return values or deeper
            values = deeper
        return values

    def _opponent_move(self, step: Step, held: ExpectedCopies, chance: float) -> float:
        """Value the opponent's best likely answer. `chance` is that of reaching this step."""
        if chance < self._min_chance or not step.state.fencers[self.rival].hand:
            return step.value
        total, unanswered = 0.0, 1.0
        for answer in sorted(self._answers(step, self.rival, held), key=_BY_VALUE):
            card = answer.state.pile[-1].id
            if answer.value < step.value and held[card]:
                likelihood = unanswered * chance_of_any(held[card])
                rest = held | {card: expected_after_one(held[card])}
                total += likelihood * self._own_move(answer, rest, chance * likelihood)
                unanswered -= likelihood
                held = held | {card: 0}
        if step.pass_ends:
            return total + unanswered * step.value
        return total + unanswered * self._own_move(step.passed(), held, chance * unanswered)

    def _own_move(self, step: Step, held: ExpectedCopies, chance: float) -> float:
        hand = dict.fromkeys(step.state.fencers[self.me].hand)
        best = max(self._answers(step, self.me, hand), key=_BY_VALUE, default=step)
        passing = step.value if step.pass_ends else self._opponent_move(step.passed(), held, chance)
        if best.value <= step.value:
            return passing
        return max(passing, self._opponent_move(best, held, chance))

    def _answers(self, step: Step, seat: int, cards: Iterable[str]) -> list[Step]:
        key = id(step.state), seat
        if key not in self._answers_cache and self._rulings_left > 0:
            checker = PlayChecker(step.state, seat)
            self._answers_cache[key] = [
                evaluate_step(self.evaluator, after_laying(step.state, Play(seat, card, on)))
                for card in cards
                for on in checker.places(step.state.cards[card])[-2:]
            ]
            self._rulings_left -= 1 + len(self._answers_cache[key])
        return self._answers_cache.get(key, [])


def evaluate_step(evaluator: Evaluator, state: State) -> Step:
    return Step(evaluator.position(preview(state)), state)
