"""Simulate a fight with one rival, against every guess at their hand."""

from typing import NamedTuple

from games.bots.fmsf.attacks import Attack
from games.bots.fmsf.hand_values import card_value, hand_value
from games.bots.fmsf.opponent_model import Answer, Rival, usual_answer
from games.bots.fmsf.win_chance import WinChances
from games.rules.card_tuples import Cards
from games.rules.fmsf.cards import HAND_SIZE

_BYSTANDER_COST = 0.1
"""In points, what it costs to watch two other seats fight on."""


class Stack(NamedTuple):
    cards: int = 0
    value: float = 0

    def plus(self, cards: Cards) -> "Stack":
        return Stack(self.cards + len(cards), self.value + sum(map(card_value, cards)))

    def after(self, answer: Answer) -> "Stack":
        return Stack(self.cards + answer.cards, self.value + answer.value)


class Fight:
    """Each method returns the bot's chance to win the game, given the hand that it has left.

    Both sides give their usual answers, so each guess is followed for five attacks at most.
    """

    def __init__(self, chances: WinChances, rival_seat: int, deck: int) -> None:
        self.chances, self.rival_seat, self.deck = chances, rival_seat, deck
        self.rivals = chances.seats - 1

    def attack(self, attack: Attack, hand: Cards, rival: Rival, stack: Stack) -> float:
        total = 0.0
        for likelihood, answer, rival_after in rival.answers(attack):
            position = hand, rival_after, stack.after(answer)
            if answer.attack:
                chance = self._defend(answer.attack, *position)
                if self.rivals > 1:  # The answer is as likely to be aimed at anybody else.
                    aside = self._stand_aside(*position)
                    chance = aside + (chance - aside) / self.rivals
            elif answer.do == "grapple":
                chance = self.grapple(*position, is_mine=False)
            else:
                chance = self.point(self.chances.me, *position)
            total += likelihood * chance
        return total

    def point(self, scorer: int, hand: Cards, rival: Rival, stack: Stack) -> float:
        return self.chances.after_point(scorer, hand, self._edge_of(rival), self.deck - stack.cards)

    def grapple(self, hand: Cards, rival: Rival, stack: Stack, *, is_mine: bool) -> float:
        """Value a Grapple. Whoever has played the most cards gets most of the Fight Stack back."""
        each = self.chances.edge(stack.value, stack.cards) / (stack.cards + 1)
        dealt = HAND_SIZE - len(hand) - (HAND_SIZE - rival.hand_size) / self.rivals
        edge = self._edge_over(hand, rival) + each * dealt
        return self.chances.after_grapple(edge, self.deck, is_mine=is_mine)

    def _defend(self, attack: Attack, hand: Cards, rival: Rival, stack: Stack) -> float:
        answer, rest = usual_answer(hand, attack)
        if answer.attack:
            return self.attack(answer.attack, rest, rival, stack.after(answer))
        if answer.do == "grapple":
            return self.grapple(rest, rival, stack, is_mine=True)
        return self.point(self.rival_seat, hand, rival, stack)

    def _stand_aside(self, hand: Cards, rival: Rival, stack: Stack) -> float:
        deck = max(0, self.deck - stack.cards)
        edge = self._edge_over(hand, rival) - _BYSTANDER_COST
        return self.chances.chance(self.chances.scores, deck, edge)

    def _edge_over(self, hand: Cards, rival: Rival) -> float:
        return self.chances.edge(hand_value(hand), len(hand)) - self._edge_of(rival)

    def _edge_of(self, rival: Rival) -> float:
        return self.chances.edge(rival.value, rival.hand_size) / self.rivals
