"""A fight with one rival, played out against every guess at their hand."""

from typing import NamedTuple

from games.bots.fmsf.attacks import Attack
from games.bots.fmsf.hand_values import card_value, hand_value
from games.bots.fmsf.memory import HAND_SIZE, Cards
from games.bots.fmsf.opponent_model import Answer, Rival, usual_answer
from games.bots.fmsf.win_chance import WinChances

_BYSTANDER_COST = 0.1
"""In points, what it costs to watch two other seats fight on."""


class Stack(NamedTuple):
    cards: int = 0
    worth: float = 0

    def plus(self, cards: Cards) -> "Stack":
        return Stack(self.cards + len(cards), self.worth + sum(map(card_value, cards)))

    def after(self, answer: Answer) -> "Stack":
        return Stack(self.cards + answer.cards, self.worth + answer.worth)


class Fight:
    """Each method gives the bot's chance to win the game, if it is left with that hand.

    Both sides give their usual answers, so each guess is followed for five attacks at most.
    """

    def __init__(self, outlook: WinChances, rival_seat: int, deck: int) -> None:
        self.outlook, self.rival_seat, self.deck = outlook, rival_seat, deck
        self.rivals = outlook.seats - 1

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
                chance = self.point(self.outlook.me, *position)
            total += likelihood * chance
        return total

    def point(self, scorer: int, hand: Cards, rival: Rival, stack: Stack) -> float:
        return self.outlook.after_point(scorer, hand, self._edge_of(rival), self.deck - stack.cards)

    def grapple(self, hand: Cards, rival: Rival, stack: Stack, *, is_mine: bool) -> float:
        """Whoever has played the most cards gets the most of the Fight Stack back."""
        each = self.outlook.edge(stack.worth, stack.cards) / (stack.cards + 1)
        dealt = HAND_SIZE - len(hand) - (HAND_SIZE - rival.hand_size) / self.rivals
        edge = self._edge_over(hand, rival) + each * dealt
        return self.outlook.after_grapple(edge, self.deck, is_mine=is_mine)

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
        return self.outlook.chance(self.outlook.scores, deck, edge)

    def _edge_over(self, hand: Cards, rival: Rival) -> float:
        return self.outlook.edge(hand_value(hand), len(hand)) - self._edge_of(rival)

    def _edge_of(self, rival: Rival) -> float:
        return self.outlook.edge(rival.worth, rival.hand_size) / self.rivals
