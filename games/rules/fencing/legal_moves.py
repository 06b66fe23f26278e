"""Which card may be played where, and why not."""

from games.rules.fencing.cards import card_text
from games.rules.fencing.cards.card import Card
from games.rules.fencing.cards.vocabulary import KINDS
from games.rules.fencing.moves import Discard, Move, Pass, Play
from games.rules.fencing.rules_in_force import RulesInForce, condition_holds
from games.rules.fencing.state import LaidCard, State, opponent, standing


def legal_moves(state: State, seat: int) -> list[Move]:
    """List each legal move once. The empty discard stands for every possible discard."""
    if seat not in state.awaited():
        return []
    checker = PlayChecker(state, seat)
    plays = [
        Play(seat, card, on)
        for card in dict.fromkeys(state.fencers[seat].hand)
        for on in checker.places(state.cards[card])
    ]
    return [*plays, Pass(seat) if state.pile else Discard(seat, ())]


class PlayChecker:
    """Checks where one seat may lay a card. It reads only the table, never a hand."""

    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat = state, seat
        self.standing = standing(state.pile)
        self.rules = RulesInForce(state, seat)

    def places(self, card: Card) -> list[int | None]:
        """List the places in the pile that the card may be laid on. None is for no card."""
        return [on for on in self._candidate_places(card) if not self.objection(card, on)]

    def why_not(self, card: Card) -> str:
        """Explain why a card with no legal place cannot be played."""
        places = self._candidate_places(card)
        if places or not self.state.pile or not card.on:
            return self.objection(card, places[0] if places else None)
        return f"{card.name} goes on {card_text.target_text(card)}, and none stands."

    def objection(self, card: Card, on: int | None) -> str:
        """Return why the card may not be laid there, or "" if it may."""
        if card.type == "relic":
            return self._relic_objection(card, on)
        objection = (
            self._answer_objection(card, on)
            if self.state.pile
            else self._opening_objection(card, on)
        )
        return objection or self._condition_objection(card, on)

    def _candidate_places(self, card: Card) -> list[int | None]:
        if not self.state.pile:
            return [None]
        return [on for on, under in self.standing.items() if self._fits(card, under)]

    def _fits(self, card: Card, under: LaidCard) -> bool:
        return card.own == (under.seat == self.seat) and not under.kinds.isdisjoint(card.on)

    def _relic_objection(self, card: Card, on: int | None) -> str:
        if self.state.pile or on is not None:
            return f"{card.name} is a Relic, which takes a whole turn and is laid on no card."
        return self._condition_objection(card, on)

    def _opening_objection(self, card: Card, on: int | None) -> str:
        if not card.opens:
            return f"{card.name} cannot open an exchange. It goes on {card_text.target_text(card)}."
        return "" if on is None else "There is no card to lay it on yet."

    def _answer_objection(self, card: Card, on: int | None) -> str:
        pile = self.state.pile
        if not card.on:
            return f"{card.name} only opens an exchange."
        if on is None:
            return f"Choose the card to lay {card.name} on."
        if on >= len(pile):
            return "There is no such card in the Play Pile."
        under = pile[on]
        if on not in self.standing:
            return f"That {under.card.name} is cancelled. Lay only on a card that stands."
        if not self._fits(card, under):
            return f"{card.name} goes on {card_text.target_text(card)}."
        if any(laid.on == on and card.had_no in laid.kinds for laid in pile):
            return f"That {under.card.name} has already had {card_text.with_article(card.had_no)}."
        return "" if card.own else self._guard_objection(card, under)

    def _guard_objection(self, card: Card, under: LaidCard) -> str:
        if under.card.proof in card.kinds_as_answer:
            return f"No {KINDS[under.card.proof]} can answer {under.card.name}."
        for source, rule in RulesInForce(self.state, opponent(self.seat)).every("guarded"):
            if rule.kind in under.kinds and rule.against in card.kinds_as_answer:
                guard = self.state.cards[source].name
                return f"No {KINDS[rule.against]} can answer {under.card.name}, because of {guard}."
        return ""

    def _condition_objection(self, card: Card, on: int | None) -> str:
        if not condition_holds(card.only, self.state, self.seat):
            return f"{card.name} can be laid only {card_text.condition_text(card.only)}."
        kinds = card.kinds_as_opener if on is None else card.kinds_as_answer
        if source := self.rules.source("barred", kinds):
            return f"{card.name} cannot be laid, because of {self.state.cards[source].name}."
        return ""
