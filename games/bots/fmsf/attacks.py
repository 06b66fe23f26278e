"""The attack that a Strike, a Block or a Press leaves for a rival to answer."""

from collections import Counter
from math import comb
from typing import NamedTuple

from games.bots.fmsf.characters import would_trigger
from games.bots.fmsf.memory import PLAIN_BLOCKS
from games.rules.card_tuples import Cards
from games.rules.fmsf.cards import GRAPPLE, PRESSES, WILD
from games.rules.protocol import Json


class Attack(NamedTuple):
    line: str
    blocks_needed: int = 1
    pinned: bool = False
    """Whether it cannot be Grappled."""

    def chance_to_score(self, cards: Counter[str], hand_size: int) -> float:
        """Return the chance that a hand dealt from these cards holds no answer."""
        blocks = sum(cards[card] for card in (WILD, *PLAIN_BLOCKS[self.line]))
        escapes = sum(cards[card] for card in PRESSES) + cards[GRAPPLE] * (not self.pinned)
        useless = cards.total() - blocks - escapes
        helpless = sum(
            comb(blocks, held) * comb(useless, hand_size - held)
            for held in range(min(self.blocks_needed, hand_size + 1))
        )
        return helpless / max(1, comb(cards.total(), hand_size))


def attack_of(view: Json, move: Json) -> Attack:
    """Return the attack that a move makes, as the Characters in play would change it."""
    seat, is_press = move["seat"], move["do"] == "press"
    line = PRESSES[move["card"]] if is_press else move["line"]
    if is_press:
        is_heavy = not would_trigger(view, move["target"], "steady", {"pressed"}, line)
        triggers = {"press"}
    else:
        triggers = {"strike", move["do"]}
        is_heavy = would_trigger(view, seat, "heavy", triggers, line)
    return Attack(line, 1 + is_heavy, would_trigger(view, seat, "pin", triggers, line))


def cards_of(move: Json) -> Cards:
    """Return the cards that the move takes from the hand."""
    if move["do"] == "grapple":
        return (GRAPPLE,)
    return (move["card"],) if "card" in move else tuple(move.get("cards", ()))
