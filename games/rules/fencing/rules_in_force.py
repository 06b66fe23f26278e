"""The lasting rules that the Director, the Relics and the weapons in hand impose on a fencer."""

from collections.abc import Callable, Container

from games.rules.fencing.cards.card import Rule
from games.rules.fencing.cards.vocabulary import LONG_EXCHANGE
from games.rules.fencing.state import HAND_SIZE, Fencer, Pile, State, opponent

MIN_HAND_SIZE, MAX_HAND_SIZE = 4, 10

_CONDITIONS: dict[str, Callable[[Fencer, Fencer, Pile], bool]] = {
    "ahead": lambda you, they, pile: you.score > they.score,
    "behind": lambda you, they, pile: you.score < they.score,
    "not-ahead": lambda you, they, pile: you.score <= they.score,
    "clean": lambda you, they, pile: you.penalties == 0,
    "carded": lambda you, they, pile: you.penalties >= 1,
    "they-carded": lambda you, they, pile: they.penalties >= 1,
    "they-red-carded": lambda you, they, pile: they.penalties >= 2,
    "long": lambda you, they, pile: len(pile) >= LONG_EXCHANGE,
}


def condition_holds(condition: str, state: State, seat: int) -> bool:
    you, they = state.fencers[seat], state.fencers[opponent(seat)]
    return not condition or _CONDITIONS[condition](you, they, state.pile)


class RulesInForce:
    """The rules that bind one seat at one moment, each with the card that it comes from."""

    def __init__(self, state: State, seat: int) -> None:
        self._rules: dict[str, list[tuple[str, Rule]]] = {}
        own = state.director + state.fencers[seat].in_play
        for cards, theirs in ((own, False), (state.fencers[opponent(seat)].in_play, True)):
            for card in cards:
                for rule in state.cards[card].rules:
                    if rule.theirs == theirs and condition_holds(rule.only, state, seat):
                        self._rules.setdefault(rule.rule, []).append((card, rule))

    def every(self, name: str) -> list[tuple[str, Rule]]:
        return self._rules.get(name, [])

    def source(self, name: str, kinds: Container[str] = ()) -> str:
        """Return the first card that applies this rule to a card of these kinds, or ""."""
        for card, rule in self.every(name):
            if not rule.kind or rule.kind in kinds:
                return card
        return ""

    def not_given_by(self, kinds: Container[str]) -> str:
        """Return the card that keeps an attack of these kinds from being given, or ""."""
        return "" if self.source("always-given", kinds) else self.source("not-given", kinds)

    @property
    def hand_size(self) -> int:
        more = sum(rule.number for _, rule in self.every("larger-hand"))
        fewer = sum(rule.number for _, rule in self.every("smaller-hand"))
        return max(MIN_HAND_SIZE, min(HAND_SIZE + more - fewer, MAX_HAND_SIZE))
