"""Which card may be played where, and why not."""

from games.rules.fencing.cards import card_text
from games.rules.fencing.cards.card import Card
from games.rules.fencing.cards.vocabulary import KINDS
from games.rules.fencing.moves import Discard, Move, Pass, Play
from games.rules.fencing.pile import LaidCard, standing
from games.rules.fencing.rules_in_force import RulesInForce, condition_holds
from games.rules.fencing.state import State, opponent


def legal_moves(state: State, seat: int) -> list[Move]:
    """The empty discard stands for every discard."""
    if seat not in state.awaited():
        return []
    laying = PlayChecker(state, seat)
    plays = [
        Play(seat, card, on)
        for card in dict.fromkeys(state.fencers[seat].hand)
        for on in laying.places(state.cards[card])
    ]
    return [*plays, Pass(seat) if state.pile else Discard(seat, ())]


class PlayChecker:
    """One seat's go. It looks only at what is on the table, never at a hand."""

    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat = state, seat
        self.standing = standing(state.pile)
        self.rules = RulesInForce(state, seat)

    def places(self, card: Card) -> list[int | None]:
        """Where the card may go."""
        return [on for on in self._fitting(card) if not self.objection(card, on)]

    def why_not(self, card: Card) -> str:
        """Why a card that may go nowhere cannot be played."""
        places = self._fitting(card)
        if places or not self.state.pile or not card.on:
            return self.objection(card, places[0] if places else None)
        return f"{card.name} goes on {card_text.target_text(card)}, and none stands."

    def objection(self, card: Card, on: int | None) -> str:
        """Why the card may not go there, or "" if it may."""
        if card.type == "relic":
            return self._to_relic(card, on)
        objection = self._to_answer(card, on) if self.state.pile else self._to_opening(card, on)
        return objection or self._to_card(card, on)

    def _fitting(self, card: Card) -> list[int | None]:
        if not self.state.pile:
            return [None]
        return [on for on, under in self.standing.items() if self._fits(card, under)]

    def _fits(self, card: Card, under: LaidCard) -> bool:
        return card.own == (under.seat == self.seat) and not under.kinds.isdisjoint(card.on)

    def _to_relic(self, card: Card, on: int | None) -> str:
        if self.state.pile or on is not None:
            return f"{card.name} is a Relic, which takes a whole turn and is laid on no card."
        return self._to_card(card, on)

    def _to_opening(self, card: Card, on: int | None) -> str:
        if not card.opens:
            return f"{card.name} cannot open an exchange. It goes on {card_text.target_text(card)}."
        return "" if on is None else "There is no card to lay it on yet."

    def _to_answer(self, card: Card, on: int | None) -> str:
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
        return "" if card.own else self._to_guard(card, under)

    def _to_guard(self, card: Card, under: LaidCard) -> str:
        if under.card.proof in card.kinds_as_answer:
            return f"No {KINDS[under.card.proof]} can answer {under.card.name}."
        for source, rule in RulesInForce(self.state, opponent(self.seat)).every("guarded"):
            if rule.kind in under.kinds and rule.against in card.kinds_as_answer:
                guard = self.state.cards[source].name
                return f"No {KINDS[rule.against]} can answer {under.card.name}, because of {guard}."
        return ""

    def _to_card(self, card: Card, on: int | None) -> str:
        if not condition_holds(card.only, self.state, self.seat):
            return f"{card.name} can be laid only {card_text.condition_text(card.only)}."
        kinds = card.kinds_as_opener if on is None else card.kinds_as_answer
        if source := self.rules.source("barred", kinds):
            return f"{card.name} cannot be laid, because of {self.state.cards[source].name}."
        return ""
