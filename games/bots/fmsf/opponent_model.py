"""Hands that a rival might hold, and how they would answer each attack."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import chain
from random import Random
from typing import Literal, NamedTuple

from games.bots.fmsf.attacks import Attack
from games.bots.fmsf.hand_values import card_value, without_all
from games.bots.fmsf.memory import PLAIN_BLOCKS, HiddenCard, Memory
from games.rules.card_tuples import Cards
from games.rules.fmsf.cards import GRAPPLE, LINES, PRESSES, STRIKES, WILD

_BLUFF_WEIGHT = 0.08
"""The relative chance that a rival holds a card that they passed up the chance to play."""


class Answer(NamedTuple):
    do: Literal["attack", "grapple", "yield"]
    attack: Attack | None = None
    cards: int = 0
    value: float = 0
    """The value of the cards that it adds to the Fight Stack."""


_PLAIN = {line: Attack(line) for line in LINES}
_PRESSED = {
    card: Answer("attack", Attack(line, 2), 1, card_value(card)) for card, line in PRESSES.items()
}
_GRAPPLED, _YIELDED = Answer("grapple"), Answer("yield")


class Rival:
    """A rival, as the guesses at their hand that fit the fight so far."""

    def __init__(self, guesses: list[Cards]) -> None:
        self.guesses = guesses
        self.hand_size = len(guesses[0])
        self._answers: dict[Attack, list[tuple[float, Answer, Rival]]] = {}

    @cached_property
    def value(self) -> float:
        return sum(map(card_value, chain.from_iterable(self.guesses))) / len(self.guesses)

    def answers(self, attack: Attack) -> list[tuple[float, Answer, "Rival"]]:
        """List each answer to the attack, with its chance and the guesses that remain after it."""
        if attack not in self._answers:
            groups = defaultdict(list)
            for hand in self.guesses:
                answer, rest = usual_answer(hand, attack)
                groups[answer].append(rest)
            self._answers[attack] = [
                (len(hands) / len(self.guesses), answer, Rival(hands))
                for answer, hands in groups.items()
            ]
        return self._answers[attack]


def guess_hands(memory: Memory, seat: int, count: int, rng: Random) -> Rival:
    hand = memory.hands[seat]
    if not hand:
        return Rival([()])
    known = [h.one_of[0] for held in memory.hands.values() for h in held if len(h.one_of) == 1]
    pool = list((memory.unseen - Counter(known) or memory.unseen).elements())
    guesses = list(zip(*(_draw(held, pool, count, rng) for held in hand), strict=True))
    # Each card was drawn on its own, so a guess can hold more copies than there are.
    unseen = memory.unseen
    possible = [g for g in guesses if all(g.count(card) <= unseen[card] for card in g)]
    return Rival(possible or guesses)


def _draw(held: HiddenCard, pool: list[str], count: int, rng: Random) -> list[str]:
    cards = held.one_of or pool
    weights = [_BLUFF_WEIGHT if card in held.unlikely else 1 for card in cards]
    return rng.choices(cards, weights, k=count)


def usual_answer(hand: Cards, attack: Attack) -> tuple[Answer, Cards]:
    """Return what most players do (block, else Grapple, else Press), and the hand that is left."""
    plain = PLAIN_BLOCKS[attack.line]
    blocks = [card for card in hand if card in plain] + [WILD] * hand.count(WILD)
    if len(blocks) >= attack.blocks_needed:
        del blocks[attack.blocks_needed :]
        line = attack.line if blocks[0] == WILD else STRIKES[blocks[0]][0]
        value = sum(map(card_value, blocks))
        return Answer("attack", _PLAIN[line], len(blocks), value), without_all(hand, blocks)
    if GRAPPLE in hand and not attack.pinned:
        return _GRAPPLED, without_all(hand, [GRAPPLE])
    for card in hand:
        if card in PRESSES:
            return _PRESSED[card], without_all(hand, [card])
    return _YIELDED, hand
