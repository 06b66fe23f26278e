"""An exchange, played out against the answers that the opponent is likely to hold."""

from collections.abc import Iterable
from typing import NamedTuple

from games.bots.fencing.evaluation import Evaluator
from games.bots.fencing.opponent_model import ExpectedCopies, chance_of_any, expected_after_one
from games.bots.fencing.simulation import after_laying
from games.rules.fencing.exchange import preview
from games.rules.fencing.legal_moves import PlayChecker
from games.rules.fencing.moves import Play
from games.rules.fencing.state import State, opponent

_MAX_RULINGS = 110
"""This is what bounds the time that a move takes."""
_MIN_CHANCES = (0.5, 0.2, 0.1, 0.05)
"""Each look follows the lines of play that have at least this chance."""


class Step(NamedTuple):
    worth: float
    """To the bot, if both passed now."""
    state: State
    pass_ends: bool = False

    def passed(self) -> "Step":
        return self._replace(pass_ends=True)


class Lookahead:
    def __init__(self, judge: Evaluator, held: ExpectedCopies) -> None:
        self.judge, self.me, self.rival = judge, judge.me, opponent(judge.me)
        self._held = held
        self._rulings_left = _MAX_RULINGS
        self._long_shot = 1.0
        self._known: dict[tuple[int, int], list[Step]] = {}

    def worths(self, steps: list[Step]) -> list[float]:
        """With the opponent to go. A look that runs out of rulings would be unfair to the last."""
        worths: list[float] = []
        for long_shot in _MIN_CHANCES:
            self._long_shot = long_shot
            further = [self._their_go(step, self._held, 1) for step in steps]
            if self._rulings_left <= 0:
                return worths or further
            worths = further
        return worths

    def _their_go(self, step: Step, held: ExpectedCopies, chance: float) -> float:
        """They lay the best answer that they hold. `chance` is that of getting this far."""
        if chance < self._long_shot or not step.state.fencers[self.rival].hand:
            return step.worth
        total, unanswered = 0.0, 1.0
        for answer in sorted(self._answers(step, self.rival, held), key=_worth):
            card = answer.state.pile[-1].id
            if answer.worth < step.worth and held[card]:
                likelihood = unanswered * chance_of_any(held[card])
                rest = held | {card: expected_after_one(held[card])}
                total += likelihood * self._my_go(answer, rest, chance * likelihood)
                unanswered -= likelihood
                held = held | {card: 0}
        if step.pass_ends:
            return total + unanswered * step.worth
        return total + unanswered * self._my_go(step.passed(), held, chance * unanswered)

    def _my_go(self, step: Step, held: ExpectedCopies, chance: float) -> float:
        hand = dict.fromkeys(step.state.fencers[self.me].hand)
        best = max(self._answers(step, self.me, hand), key=_worth, default=step)
        passing = step.worth if step.pass_ends else self._their_go(step.passed(), held, chance)
        if best.worth <= step.worth:
            return passing
        return max(passing, self._their_go(best, held, chance))

    def _answers(self, step: Step, seat: int, cards: Iterable[str]) -> list[Step]:
        key = id(step.state), seat
        if key not in self._known and self._rulings_left > 0:
            laying = PlayChecker(step.state, seat)
            self._known[key] = [
                evaluate_step(self.judge, after_laying(step.state, Play(seat, card, on)))
                for card in cards
                for on in laying.places(step.state.cards[card])[-2:]
            ]
            self._rulings_left -= 1 + len(self._known[key])
        return self._known.get(key, [])


def evaluate_step(judge: Evaluator, state: State) -> Step:
    return Step(judge.position(preview(state)), state)


def _worth(step: Step) -> float:
    return step.worth
